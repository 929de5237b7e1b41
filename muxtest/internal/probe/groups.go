package probe

// Which groups of arguments are tried.

import (
	"context"

	"github.com/providermux/providermux/internal/schema/value"
)

const (
	// groupBudget is the number of groups to try, times the number of arguments. It gives each
	// argument of a small type a group of its own, and keeps a wide type to a few groups.
	groupBudget = 300
	// maxExtraGroups is how many more may be tried, to get past an argument that spoils its group.
	maxExtraGroups = 16
	// maxAlone bounds the arguments that any step tries one by one, to keep the time linear.
	maxAlone = 24
)

// tryGroups tries each group, and then its halves for as long as the budget lasts. It returns the
// state with the most data that any of them led to.
func (p *prober) tryGroups(ctx context.Context, groups [][]*argument) (fullest value.Value) {
	allowed := groupBudget / max(1, len(p.arguments))
	extra := 0

	// The halves join the end of the list, so larger groups come first.
	for i := 0; i < len(groups); i++ {
		group := groups[i]
		state, spoiled := p.tryGroup(ctx, group)
		if countData(state) > countData(fullest) {
			fullest = state
		}

		canHalve := len(group) > 1
		withinBudget := len(groups)+2 <= allowed
		switch {
		case canHalve && withinBudget:
			groups = append(groups, halves(group)...)
		case canHalve && spoiled && extra < maxExtraGroups:
			groups = append(groups, halves(group)...)
			extra += 2
		case spoiled:
			for _, a := range group {
				p.skip("one side does not take the made-up values", a.path)
			}
		}
	}
	return fullest
}

func halves(group []*argument) [][]*argument {
	middle := len(group) / 2
	return [][]*argument{group[:middle], group[middle:]}
}

// countData counts the attributes of a state that hold data.
func countData(state value.Value) (count int) {
	for _, v := range state.Fields {
		if !v.Blank() {
			count++
		}
	}
	return count
}

// filter returns a new slice of the arguments that pass a test.
func filter(arguments []*argument, passes func(*argument) bool) (passed []*argument) {
	for _, a := range arguments {
		if passes(a) {
			passed = append(passed, a)
		}
	}
	return passed
}

// atMost returns the first n items, or all of them if there are fewer.
func atMost[T any](n int, items []T) []T {
	return items[:min(n, len(items))]
}
