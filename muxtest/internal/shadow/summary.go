package shadow

// What a test has compared.

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/providermux/providermux/internal/router"
)

type comparison int

const (
	validations comparison = iota
	upgrades
	imports
	reads
	plans
	readsAfterDestroy
	variations
	comparisonCount
)

var comparisonNames = [comparisonCount]string{
	validations:       "validations",
	upgrades:          "upgrades",
	imports:           "imports",
	reads:             "reads",
	plans:             "plans",
	readsAfterDestroy: "reads after a destroy",
	variations:        "variations",
}

type counts [comparisonCount]int

func (r *Recorder) count(key router.Key, what comparison) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.counts[key] == nil {
		r.counts[key] = &counts{}
	}
	r.counts[key][what]++
}

// Summary says what the test has compared. It comes after Finish.
func (r *Recorder) Summary() string {
	r.budget.mu.Lock()
	spent := r.budget.spent
	r.budget.mu.Unlock()

	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.counts) == 0 {
		return "Shadow compared nothing: the test used no type that migrates."
	}
	left := map[router.Key]int{}
	for key := range r.offered {
		if !r.history.hasTried(key) {
			left[key.key]++
		}
	}
	var lines []string
	for key, counted := range r.counts {
		line := fmt.Sprintf("  %s: %s", key, counted)
		if left[key] > 0 {
			line += fmt.Sprintf(" (no time for %d more variations, which a later test may try)", left[key])
		}
		lines = append(lines, line)
	}
	slices.Sort(lines)
	heading := fmt.Sprintf("Shadow compared these, and spent %s on variations:", spent.Round(time.Millisecond))
	return heading + "\n" + strings.Join(lines, "\n")
}

func (c *counts) String() string {
	var parts []string
	for what, count := range c {
		if count > 0 {
			parts = append(parts, fmt.Sprintf("%s %d", comparisonNames[what], count))
		}
	}
	return strings.Join(parts, ", ")
}
