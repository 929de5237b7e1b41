// Package nearest finds the name that someone meant to type.
package nearest

// Name returns the name that is the fewest edits from typed, and at most limit, or "".
// Of equals it takes the first in the alphabet.
func Name(typed string, names []string, limit int) (nearest string) {
	for _, name := range names {
		// The difference in length is a lower bound, and is cheaper than the distance.
		if max(len(name)-len(typed), len(typed)-len(name)) > limit {
			continue
		}
		edits := distance(typed, name)
		if edits > limit {
			continue
		}
		if edits < limit || nearest == "" || name < nearest {
			nearest = name
			limit = edits // later names have to be at least as near
		}
	}
	return nearest
}

// distance counts insertions, deletions, substitutions and swaps of neighbours. From "zone",
// it is 1 to "znoe" and 2 to "bones".
func distance(a, b string) int {
	// In row i, entry j is the distance from a[:i] to b[:j]. Only the last three rows are needed.
	older := make([]int, len(b)+1)
	previous := make([]int, len(b)+1)
	current := make([]int, len(b)+1)
	for j := range current {
		current[j] = j
	}
	for i := 1; i <= len(a); i++ {
		spare := older
		older = previous
		previous = current
		current = spare

		current[0] = i
		for j := 1; j <= len(b); j++ {
			if a[i-1] == b[j-1] {
				current[j] = previous[j-1]
				continue
			}
			current[j] = 1 + min(previous[j-1], previous[j], current[j-1])
			if endsSwapped(a[:i], b[:j]) {
				current[j] = min(current[j], older[j-2]+1)
			}
		}
	}
	return current[len(b)]
}

// endsSwapped reports whether a and b end in the same two letters in opposite order, as "zon" and "zno" do.
func endsSwapped(a, b string) bool {
	if len(a) < 2 || len(b) < 2 {
		return false
	}
	return a[len(a)-1] == b[len(b)-2] && a[len(a)-2] == b[len(b)-1]
}
