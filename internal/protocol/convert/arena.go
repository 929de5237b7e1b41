package convert

import "github.com/providermux/providermux/internal/schema/tree"

// An arena converts schemas, the only values that are large or recursive. It
// takes their parts from slabs, and notices what cannot be converted in the same
// pass. Explaining that is left to a second, slower one.
type arena struct {
	slabs
	depth int
	unfit bool // the result is incomplete
}

// descend reports whether to convert one more level of blocks.
func (a *arena) descend() bool {
	if a.unfit = a.unfit || a.depth > tree.MaxDepth; a.unfit {
		return false
	}
	a.depth++
	return true
}

// A slab hands out values of one type from a few large allocations. A nil slab
// allocates for each request.
type slab[T any] struct {
	values   chunk[T]
	pointers chunk[*T]
}

func (s *slab[T]) newValues(n int) []T {
	if s == nil {
		return make([]T, n)
	}
	return s.values.take(n)
}

func (s *slab[T]) newPointers(n int) []*T {
	if s == nil || n == 0 { // an empty slice must not become nil
		return make([]*T, n)
	}
	return s.pointers.take(n)
}

type chunk[T any] struct {
	values []T
	next   int // an index, since reslicing would cost a write barrier each time
	taken  int
}

// maxChunk bounds what each arena leaves unused, and keeps a chunk in the core's
// cache between being cleared and being filled.
const maxChunk = 768

// take grows in step with what was taken before, so that a small schema wastes little.
func (c *chunk[T]) take(n int) []T {
	if c.next+n > len(c.values) {
		c.values, c.next = make([]T, max(n, min(c.taken/2, maxChunk))), 0
	}
	c.next, c.taken = c.next+n, c.taken+n
	return c.values[c.next-n : c.next : c.next]
}
