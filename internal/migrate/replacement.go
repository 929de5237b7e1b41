package migrate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/providermux/providermux/internal/block"
)

// A Plan is an implementation's answer to a change.
type Plan struct {
	Prior, Planned  *block.Value
	RequiresReplace []*tftypes.AttributePath
}

// A Trigger is an attribute that forces a replacement.
type Trigger struct {
	Path           *tftypes.AttributePath
	prior, planned tftypes.Value // without a type where the path leads nowhere
}

// errUndecodable stands in for the decoder's error, which may quote a value.
var errUndecodable = errors.New("a value does not match its schema")

// Triggers returns the attributes for which the CLI would carry out a
// replacement. Like the CLI, it passes over those that keep their value.
func (p Plan) Triggers(schema *block.Node) ([]Trigger, error) {
	if len(p.RequiresReplace) == 0 {
		return nil, nil
	}
	values, err := decode(schema.ObjectType(), p.Prior, p.Planned)
	if err != nil {
		return nil, err
	}
	var triggers []Trigger
	for _, path := range p.RequiresReplace {
		path = block.AsSent(path)
		t := Trigger{path, valueAt(values[0], path), valueAt(values[1], path)}
		if t.fires(schema.At(path)) {
			triggers = append(triggers, t)
		}
	}
	slices.SortFunc(triggers, func(a, b Trigger) int { return strings.Compare(a.String(), b.String()) })
	return slices.CompactFunc(triggers, func(a, b Trigger) bool { return a.String() == b.String() }), nil
}

func (t Trigger) fires(attribute *block.Node) bool {
	switch {
	case t.prior.Type() == nil || t.planned.Type() == nil:
		return t.prior.Type() != nil || t.planned.Type() != nil
	case attribute != nil && attribute.Attribute.WriteOnly:
		return true // its value is never stored, so the CLI takes the provider's word
	}
	return !t.planned.IsFullyKnown() || !t.prior.Equal(t.planned)
}

// String returns the dotted path. Map keys are values, and are left out.
func (t Trigger) String() string {
	var path string
	for _, step := range t.Path.Steps() {
		switch step := step.(type) {
		case tftypes.AttributeName:
			path = block.Join(path, string(step))
		case tftypes.ElementKeyInt:
			path += fmt.Sprintf("[%d]", step)
		default:
			path += "[*]"
		}
	}
	return path
}

// cause returns what is odd about the change and how the author can mend it. The
// only values that it names are empty ones.
func (t Trigger) cause(old *block.Node) (cause, fix string) {
	switch {
	case old.At(t.Path) == nil:
		return "only the new implementation has it",
			"Do not let a new attribute force a replacement while the type is migrating."
	case t.planned.Type() != nil && !t.planned.IsFullyKnown():
		return "its planned value is unknown",
			"Put UseStateForUnknown before RequiresReplace on a computed attribute."
	case emptyValue(t.prior) != "" && t.planned.IsNull():
		return emptyValue(t.prior) + " in the state, null in the plan", emptyFix
	case t.prior.IsNull() && emptyValue(t.planned) != "":
		return "null in the state, " + emptyValue(t.planned) + " in the plan", emptyFix
	}
	return "its value changes",
		"Compare RequiresReplace and the defaults with the old ForceNew, Default, DiffSuppressFunc and StateFunc."
}

const emptyFix = "SDKv2 treats empty and null alike, and the framework does not. " +
	"Make the empty value the attribute's default and have Read store it, or treat the two alike with RequiresReplaceIf."

// emptyValue returns the text of the empty value of a type, if v is that.
func emptyValue(v tftypes.Value) string {
	if v.Type() == nil || v.IsNull() {
		return ""
	}
	var elements []tftypes.Value
	var entries map[string]tftypes.Value
	switch {
	case v.Equal(tftypes.NewValue(tftypes.String, "")):
		return `empty ("")`
	case v.Equal(tftypes.NewValue(tftypes.Number, 0)):
		return "empty (0)"
	case v.Equal(tftypes.NewValue(tftypes.Bool, false)):
		return "empty (false)"
	case v.As(&elements) == nil && len(elements) == 0:
		return "empty ([])"
	case v.As(&entries) == nil && len(entries) == 0:
		return "empty ({})"
	}
	return ""
}

func decode(typ tftypes.Type, encoded ...*block.Value) ([]tftypes.Value, error) {
	values := make([]tftypes.Value, len(encoded))
	for i, value := range encoded {
		if value == nil {
			return nil, errUndecodable
		}
		var err error
		if values[i], err = value.Unmarshal(typ); err != nil {
			return nil, errUndecodable
		}
	}
	return values, nil
}

// valueAt returns the zero Value if the path leads nowhere.
func valueAt(root tftypes.Value, path *tftypes.AttributePath) tftypes.Value {
	found, _, err := tftypes.WalkAttributePath(root, path)
	if value, ok := found.(tftypes.Value); ok && err == nil {
		return value
	}
	return tftypes.Value{}
}
