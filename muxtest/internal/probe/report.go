package probe

// What the probes have seen, and what they could not try.

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/fault/sdktext"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest/internal/compare"
)

// Reasons to skip a scenario.
const (
	oldMayNeedClient  = "the old implementation fails, and may need its client"
	portMayNeedClient = "the port fails, and may need its client"
)

// report records a difference.
func (p *prober) report(s compare.Scenario, d compare.Difference) {
	p.observations = append(p.observations, compare.Observation{Pair: p.Pair, Scenario: s, Difference: d})
}

// A failure is a call that at least one side has failed.
type failure struct {
	code    mux.Code
	oldErr  error
	portErr error
	// portAtFault says that the caller has ruled out the missing client and the made-up values.
	portAtFault bool
}

// reportFailure reports a failure that is surely the port's own, and skips the scenario otherwise.
//
// A port that cannot decode a null into a Go string is reported. One that fails with
// "connection refused" is not, and nor is any port where the old implementation fails too.
func (p *prober) reportFailure(s compare.Scenario, f failure) {
	if f.oldErr != nil {
		p.skip(oldMayNeedClient, s.Title)
		return
	}
	misreadsValue := compare.Says(f.portErr, sdktext.MisreadsValue)
	lacksUpgrader := compare.Says(f.portErr, sdktext.LacksUpgrader)
	if f.portAtFault || misreadsValue || lacksUpgrader {
		p.report(s, p.PortFailure(f.code, f.portErr))
		return
	}
	p.skip(portMayNeedClient, s.Title)
}

// skip records something that could not be tried.
func (p *prober) skip(reason, what string) {
	if !slices.Contains(p.skipped[reason], what) {
		p.skipped[reason] = append(p.skipped[reason], what)
	}
}

// findings words all that was recorded.
func (p *prober) findings() mux.Findings {
	// A finding shows the first scenario that has its difference, so the smallest go first.
	slices.SortStableFunc(p.observations, func(a, b compare.Observation) int {
		return cmp.Compare(countSet(a.Config), countSet(b.Config))
	})
	return slices.Concat(compare.Findings(p.observations), p.rollbackNote(), p.skippedFindings())
}

// countSet counts the top-level arguments that a configuration sets.
func countSet(config value.Value) (count int) {
	for _, v := range config.Fields {
		if !v.IsNull() {
			count++
		}
	}
	return count
}

// skippedFindings says what could not be tried.
//
// A resource with one skipped argument gets a note. One with no plan at all gets an error, since
// a pass would then mean nothing.
func (p *prober) skippedFindings() mux.Findings {
	var lines []string
	for _, reason := range slices.Sorted(maps.Keys(p.skipped)) {
		lines = append(lines, reason+": "+strings.Join(p.skipped[reason], "; "))
	}
	const heading = "These could not be tried. muxtest.Shadow covers them with your own configurations."
	text := heading + "\n\n" + fault.Indent(strings.Join(lines, "\n"))

	if p.isResource() && !p.bothPlanned {
		return p.NothingCompared(text)
	}
	if len(lines) == 0 {
		return nil
	}
	return p.Remark(mux.CodeNotTried, text)
}
