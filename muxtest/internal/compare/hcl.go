package compare

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
)

// hcl returns a configuration as a user would write it.
func (p Pair) hcl(config value.Value) string {
	keyword := "resource"
	if p.Old.Key.Kind == mux.DataSource {
		keyword = "data"
	}
	return fmt.Sprintf("%s %q \"example\" {\n%s}", keyword, p.Old.Key.Name, p.body(value.Root(p.Old.Shape), config))
}

// body returns the indented lines between the braces of a block.
func (p Pair) body(path *value.Path, object value.Value) string {
	var lines strings.Builder
	for _, name := range slices.Sorted(maps.Keys(object.Fields)) {
		for line := range strings.Lines(p.attribute(path.Field(name), object.Fields[name])) {
			lines.WriteString("  " + line)
		}
	}
	return lines.String()
}

// attribute returns the lines that set one attribute: an argument, or its blocks.
func (p Pair) attribute(path *value.Path, v value.Value) string {
	name := path.Name()
	switch {
	case v.IsNull():
		return ""
	case !isShownAsBlocks(path.Shape):
		return fmt.Sprintf("%s = %s\n", name, p.expression(path, v))
	case v.Kind == value.Unknown:
		return fmt.Sprintf("dynamic %q {\n  for_each = (known after apply)\n}\n", name)
	case v.Kind == value.Keyed:
		return fmt.Sprintf("%s {\n%s}\n", name, p.body(path, v))
	}
	var blocks strings.Builder
	for _, item := range v.Items {
		fmt.Fprintf(&blocks, "%s {\n%s}\n", name, p.body(path.Element(v), item))
	}
	return blocks.String()
}

// isShownAsBlocks is false for a map of blocks, which is plainer as an expression.
func isShownAsBlocks(shape *value.Shape) bool {
	if shape == nil || shape.Is(value.MapType) {
		return false
	}
	return shape.IsBlock()
}

// expression returns a value on one line, with what is sensitive hidden.
func (p Pair) expression(path *value.Path, v value.Value) string {
	switch {
	case v.Kind == value.Unknown:
		return "(known after apply)"
	case !v.Blank() && p.isSensitive(path.String()):
		return hidden
	case v.Kind == value.Sequence:
		return p.sequenceExpression(path, v)
	case v.Kind == value.Keyed:
		return p.keyedExpression(path, v)
	default:
		return string(v.JSON())
	}
}

func (p Pair) sequenceExpression(path *value.Path, v value.Value) string {
	var items []string
	for _, item := range v.Items {
		items = append(items, p.expression(path.Element(v), item))
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func (p Pair) keyedExpression(path *value.Path, v value.Value) string {
	var fields []string
	for _, name := range slices.Sorted(maps.Keys(v.Fields)) {
		field := v.Fields[name]
		// A null attribute is one that is not set, but a null map entry may be the very difference.
		if field.IsNull() && !path.Shape.Is(value.MapType) {
			continue
		}
		fields = append(fields, name+" = "+p.expression(path.Field(name), field))
	}
	if len(fields) == 0 {
		return "{}"
	}
	return "{ " + strings.Join(fields, ", ") + " }"
}
