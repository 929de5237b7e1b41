package vary

// Going through two values of one shape side by side.

import (
	"github.com/providermux/providermux/internal/schema/value"
)

// A Place is where a part lies in a value: under a name, or at a position.
type Place struct {
	name     string
	position int
}

// In returns the part that another value has in the same place, or null.
func (p Place) In(other value.Value) value.Value {
	if p.position < len(other.Items) {
		return other.Items[p.position]
	}
	return other.Fields[p.name]
}

// An Edit returns what is to become of one part of a value.
type Edit func(path *value.Path, part value.Value, place Place) value.Value

// MapPartsBeside is value.MapParts for an edit that needs the same part of other values.
func MapPartsBeside(path *value.Path, v value.Value, edit Edit) value.Value {
	// A path has no positions, but MapParts goes through a sequence in order.
	position := 0
	return value.MapParts(path, v, func(path *value.Path, part value.Value) value.Value {
		place := Place{name: path.Name(), position: position}
		position++
		return edit(path, part, place)
	})
}
