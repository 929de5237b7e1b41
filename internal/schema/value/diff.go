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

// Cosmetic reports whether SDKv2 would see no change, since both sides are [Value.Empty].
//
// null -> "" and false -> null are cosmetic. "a" -> "" and null -> [""] are not.
func (c Change) Cosmetic() bool { return c.From.Empty() && c.To.Empty() }

// Diff returns the changes from one value to another, both at path. It takes linear time.
func Diff(path *Path, from, to Value) []Change {
	var d differ
	d.compare(path, from, to)
	return d.changes
}

type differ struct {
	changes []Change
}

func (d *differ) add(change Change) { d.changes = append(d.changes, change) }

func (d *differ) compare(path *Path, from, to Value) {
	switch {
	case from.Kind == Keyed && to.Kind == Keyed:
		d.compareFields(path, from, to)
	case from.Kind == Sequence && to.Kind == Sequence:
		d.compareItems(path, from, to)
	case !path.Shape.Equal(from, to):
		// A null map against {key = null} differs in no more than a null entry.
		change := Change{Path: path, From: from, To: to}
		hasEntries := len(from.Fields) > 0 || len(to.Fields) > 0
		change.NullEntry = path.Shape.Is(MapType) && hasEntries && change.Cosmetic()
		d.add(change)
	}
}

func (d *differ) compareFields(path *Path, from, to Value) {
	for _, name := range Names(from, to) {
		a, inFrom := from.Fields[name]
		b, inTo := to.Fields[name]

		// In an object, null and missing are the same. In a map they are not.
		bothNull := a.IsNull() && b.IsNull()
		if bothNull && inFrom != inTo && path.Shape.Is(MapType) {
			d.add(Change{Path: path.Field(name), NullEntry: true})
			continue
		}

		// Most fields are unchanged, and this saves making a path for them.
		hasParts := a.Kind == Sequence || a.Kind == Keyed
		if !hasParts && a.Kind == b.Kind && a.Text == b.Text {
			continue
		}
		d.compare(path.Field(name), a, b)
	}
}

func (d *differ) compareItems(path *Path, from, to Value) {
	element := path.Element(from)
	reordered := false
	previous := -1
	for i, j := range path.Shape.Pair(from.Items, to.Items) {
		if j < 0 {
			continue
		}
		d.compare(element, from.Items[i], to.Items[j])
		if j < previous {
			reordered = true
		}
		previous = j
	}

	if len(from.Items) != len(to.Items) {
		d.add(Change{Path: path, From: from, To: to})
		return
	}
	// The order of a set means nothing, and a list is paired by position. Only without a
	// schema can it be either.
	if reordered && path.Shape == nil {
		d.add(Change{Path: path, From: from, To: to, Reordered: true})
	}
}
