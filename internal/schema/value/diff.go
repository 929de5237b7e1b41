package value

// A Change is a part in which two values differ. It is as far in as both go: a
// whole sequence only if that gains or loses elements, or changes its order.
type Change struct {
	Path     *Path
	From, To Value
	// NullEntry marks a null map entry that the other side lacks.
	NullEntry bool
	// Reordered marks a sequence of unknown shape, which matters only if it is a list.
	Reordered bool
}

// Cosmetic reports whether SDKv2 would see no change: both sides are empty or null.
func (c Change) Cosmetic() bool { return c.From.Empty() && c.To.Empty() }

// Diff returns the changes from one value to another, both at path. It takes linear time.
func Diff(path *Path, from, to Value) []Change {
	var d differ
	d.compare(path, from, to)
	return d
}

type differ []Change

func (d *differ) compare(path *Path, from, to Value) {
	switch {
	case from.Kind == Keyed && to.Kind == Keyed:
		d.compareFields(path, from, to)
	case from.Kind == Sequence && to.Kind == Sequence:
		d.compareItems(path, from, to)
	case !path.Shape.Equal(from, to):
		*d = append(*d, Change{Path: path, From: from, To: to, NullEntry: len(from.Fields)+len(to.Fields) > 0 && from.Empty() && to.Empty() && path.Shape.Is(MapType)})
	}
}

func (d *differ) compareFields(path *Path, from, to Value) {
	for _, name := range Names(from, to) {
		a, inFrom := from.Fields[name]
		b, inTo := to.Fields[name]
		if path.Shape.Is(MapType) && inFrom != inTo && a.IsNull() && b.IsNull() {
			*d = append(*d, Change{Path: path.Field(name), NullEntry: true})
		} else if a.Kind != b.Kind || a.Text != b.Text || a.Kind >= Sequence {
			d.compare(path.Field(name), a, b)
		}
	}
}

func (d *differ) compareItems(path *Path, from, to Value) {
	element, reordered, last := path.Element(from), false, -1
	for i, j := range path.Shape.Pair(from.Items, to.Items) {
		if j >= 0 {
			d.compare(element, from.Items[i], to.Items[j])
			reordered, last = reordered || j < last, j
		}
	}
	if resized := len(from.Items) != len(to.Items); resized || reordered && path.Shape == nil {
		*d = append(*d, Change{Path: path, From: from, To: to, Reordered: !resized})
	}
}
