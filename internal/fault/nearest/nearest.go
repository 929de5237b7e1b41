// Package nearest finds the name that someone meant to type.
package nearest

// Name returns the name that is the fewest edits from typed, and at most limit, or "".
// Of equals it takes the first in the alphabet.
func Name(typed string, names []string, limit int) (nearest string) {
	for _, name := range names {
		if max(len(name)-len(typed), len(typed)-len(name)) > limit {
			continue
		}
		if d := distance(typed, name); d < limit || d == limit && (nearest == "" || name < nearest) {
			nearest, limit = name, d
		}
	}
	return nearest
}

// distance counts insertions, deletions, substitutions and swaps of neighbours.
func distance(a, b string) int {
	older, previous, current := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range current {
		current[j] = j
	}
	for i := 1; i <= len(a); i++ {
		older, previous, current = previous, current, older
		current[0] = i
		for j := 1; j <= len(b); j++ {
			current[j] = 1 + min(previous[j-1], previous[j], current[j-1])
			switch {
			case a[i-1] == b[j-1]:
				current[j] = previous[j-1]
			case i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1]:
				current[j] = min(current[j], older[j-2]+1)
			}
		}
	}
	return current[len(b)]
}
