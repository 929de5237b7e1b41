package value

// Edit returns v with each of its parts replaced by what edit makes of it, innermost
// first. A field that edit turns into null is left out, so a map loses that entry.
func Edit(v Value, edit func(*Path, Value) Value) Value {
	return editAt(Root(nil), v, edit)
}

func editAt(path *Path, v Value, edit func(*Path, Value) Value) Value {
	switch v.Kind {
	case Keyed:
		fields := make(map[string]Value, len(v.Fields))
		for name, field := range v.Fields {
			edited := editAt(path.Field(name), field, edit)
			removed := edited.IsNull() && !field.IsNull()
			if !removed {
				fields[name] = edited
			}
		}
		return edit(path, KeyedOf(fields))
	case Sequence:
		items := make([]Value, len(v.Items))
		for i, item := range v.Items {
			items[i] = editAt(path.Element(v), item, edit)
		}
		return edit(path, SequenceOf(items...))
	default:
		return edit(path, v)
	}
}
