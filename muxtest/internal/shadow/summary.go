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

func (j *Journal) count(key router.Key, what comparison) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.counts[key] == nil {
		j.counts[key] = &counts{}
	}
	j.counts[key][what]++
}

// Summary says what the test has compared. It comes after Finish.
func (j *Journal) Summary() string {
	j.budget.mu.Lock()
	spent := j.budget.spent
	j.budget.mu.Unlock()

	j.mu.Lock()
	defer j.mu.Unlock()
	if len(j.counts) == 0 {
		return "Shadow compared nothing: the test used no type that migrates."
	}
	left := map[router.Key]int{}
	for key := range j.offered {
		if !j.history.hasTried(key) {
			left[key.key]++
		}
	}
	var lines []string
	for key, counted := range j.counts {
		line := fmt.Sprintf("  %s: %s", key, counted)
		if left[key] > 0 {
			line += fmt.Sprintf(" (no time for %d more variations, which a later test may try)", left[key])
		}
		lines = append(lines, line)
	}
	slices.Sort(lines)
	return fmt.Sprintf("Shadow compared these, and spent %s on variations:\n%s", spent.Round(time.Millisecond), strings.Join(lines, "\n"))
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
