package convert

import "iter"

// These apply a generated conversion to what a container holds. Nil stays nil
// at every level.

func value[A, B any](in A, convert func(*A, *B)) (out B) {
	convert(&in, &out)
	return out
}

func pointer[A, B any](in *A, convert func(*A, *B)) *B {
	if in == nil {
		return nil
	}
	out := new(B)
	convert(in, out)
	return out
}

func values[A, B any](in []A, convert func(*A, *B)) []B {
	if in == nil {
		return nil
	}
	out := make([]B, len(in))
	for i := range in {
		convert(&in[i], &out[i])
	}
	return out
}

func pointers[A, B any](in []*A, convert func(*A, *B)) []*B {
	if in == nil {
		return nil
	}
	out := make([]*B, len(in))
	for i, element := range in {
		out[i] = pointer(element, convert)
	}
	return out
}

func byName[A, B any](in map[string]*A, convert func(*A, *B)) map[string]*B {
	if in == nil {
		return nil
	}
	out := make(map[string]*B, len(in))
	for name, element := range in {
		out[name] = pointer(element, convert)
	}
	return out
}

func sequence[A, B any](in iter.Seq[A], convert func(*A, *B)) iter.Seq[B] {
	if in == nil {
		return nil
	}
	return func(yield func(B) bool) {
		// Both escape to the heap, so they are made once and not for each item.
		var from A
		var to B
		in(func(item A) bool {
			var empty B
			from = item
			to = empty
			convert(&from, &to)
			return yield(to)
		})
	}
}
