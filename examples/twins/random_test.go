package twins

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// ruleValues has the values that each argument of a random rule may have. Few are set, so
// that the elements of a set are often alike.
var ruleValues = [][]string{
	{`port = 1`, `port = 2`, `port = 3`},
	{``, ``, `note = ""`, `note = "a"`, `note = "b"`},
	{``, ``, ``, `zone = ""`, `zone = ""`, `zone = "a"`},
	{``, ``, `protocol = "tcp"`, `protocol = "udp"`},
	{``, `sources = []`, `sources = ["a"]`},
}

// randomEdit changes up to two arguments of up to four rules, and may drop a rule.
func randomEdit(random *rand.Rand) edit {
	pick := func(argument int) string { return ruleValues[argument][random.IntN(len(ruleValues[argument]))] }
	var before, after []string
	for range 1 + random.IntN(4) {
		var rule []string
		for argument := range ruleValues {
			rule = append(rule, pick(argument))
		}
		before = append(before, strings.Join(rule, ";"))
		for range random.IntN(3) {
			argument := random.IntN(len(ruleValues))
			rule[argument] = pick(argument)
		}
		if random.IntN(8) > 0 {
			after = append(after, strings.Join(rule, ";"))
		}
	}
	if hasEqualRules(before) || hasEqualRules(after) {
		return randomEdit(random)
	}
	types := []string{"twin_rules_set", "twin_rules_set", "twin_fixed_set", "twin_rules_list"}
	return edit{resourceType: types[random.IntN(len(types))], before: rules(before...), after: rules(after...)}
}

// hasEqualRules finds rules that SDKv2 would merge, and the framework would not.
func hasEqualRules(bodies []string) bool {
	meaning := strings.NewReplacer(`note = ""`, ``, `zone = ""`, ``, `protocol = "tcp"`, ``, `sources = []`, ``)
	var meanings []string
	for _, body := range bodies {
		meanings = append(meanings, meaning.Replace(body))
	}
	slices.Sort(meanings)
	return len(slices.Compact(meanings)) < len(bodies)
}

func TestRandomEditsOfBlocks(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var edits []edit
	for range 80 {
		edits = append(edits, randomEdit(random))
	}
	underEachCLI(t, func(w *workspace) {
		w.compare(edits, func(e edit, old, port plannedChange) {
			if port.action() != old.action() {
				w.Errorf("%v: the port plans %v, and SDKv2 %v", e, port, old)
			}
		})
	})
}
