package value

// Edit returns v with each of its parts replaced by what edit makes of it, innermost
// first. A field that edit turns into null is left out, so a map loses that entry.
func Edit(v Value, edit func(*Path, Value) Value) Value {
	var editAt func(*Path, Value) Value
	editAt = func(path *Path, original Value) Value {
		edited := MapParts(path, original, editAt)
		for name, field := range original.Fields {
			if edited.Fields[name].IsNull() && !field.IsNull() {
				delete(edited.Fields, name)
			}
		}
		return edit(path, edited)
	}
	return editAt(Root(nil), v)
}
