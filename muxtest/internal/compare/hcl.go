package compare

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
)

const hidden = "(sensitive value)"

// hcl returns a configuration as a user would write it.
func (p Pair) hcl(config value.Value) string {
	keyword := "resource"
	if p.Old.Key.Kind == mux.DataSource {
		keyword = "data"
	}
	return fmt.Sprintf("%s %q \"example\" {\n%s}", keyword, p.Old.Key.Name, p.body(value.Root(p.Old.Shape), config))
}

func (p Pair) body(path *value.Path, object value.Value) string {
	var lines strings.Builder
	for _, name := range slices.Sorted(maps.Keys(object.Fields)) {
		field, v := path.Field(name), object.Fields[name]
		switch isBlock := field.Shape != nil && field.Shape.IsBlock() && !field.Shape.Is(value.MapType); {
		case v.IsNull():
		case !isBlock:
			fmt.Fprintf(&lines, "%s = %s\n", name, p.expression(field, v))
		case v.Kind == value.Unknown:
			fmt.Fprintf(&lines, "dynamic %q {\n  for_each = (known after apply)\n}\n", name)
		case v.Kind == value.Keyed:
			fmt.Fprintf(&lines, "%s {\n%s}\n", name, p.body(field, v))
		default:
			for _, item := range v.Items {
				fmt.Fprintf(&lines, "%s {\n%s}\n", name, p.body(field.Element(v), item))
			}
		}
	}
	var indented strings.Builder
	for line := range strings.Lines(lines.String()) {
		indented.WriteString("  " + line)
	}
	return indented.String()
}

func (p Pair) expression(path *value.Path, v value.Value) string {
	var parts []string
	switch {
	case v.Kind == value.Unknown:
		return "(known after apply)"
	case !v.Blank() && p.sensitive(path.String()):
		return hidden
	case v.Kind == value.Sequence:
		for _, item := range v.Items {
			parts = append(parts, p.expression(path.Element(v), item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case v.Kind == value.Keyed:
		for _, name := range slices.Sorted(maps.Keys(v.Fields)) {
			if field := v.Fields[name]; !field.IsNull() || path.Shape.Is(value.MapType) {
				parts = append(parts, name+" = "+p.expression(path.Field(name), field))
			}
		}
		return strings.Replace("{ "+strings.Join(parts, ", ")+" }", "{  }", "{}", 1)
	}
	return string(v.JSON())
}

// sensitive reports whether either side hides an attribute.
func (p Pair) sensitive(path string) bool {
	return slices.ContainsFunc([]*value.Shape{p.Old.Shape.At(path), p.Port.Shape.At(path)}, func(s *value.Shape) bool {
		return s != nil && (s.Sensitive || s.WriteOnly)
	})
}

// secrets returns the sensitive texts in some values, the longest first. A member may quote
// one in an error, whole or a line of it, or copy one to an attribute that is not hidden.
func (p Pair) secrets(values []value.Value) (texts []string) {
	const shortest = 4 // a shorter one would blot out other words
	for _, v := range values {
		for _, shape := range []*value.Shape{p.Old.Shape, p.Port.Shape} {
			for path, part := range value.Walk(shape, v) {
				if len(part.Text) >= shortest && part.Kind != value.Bool && p.sensitive(path.String()) {
					texts = append(texts, part.Text, strings.Trim(string(part.JSON()), `"`), strings.Trim(fmt.Sprintf("%q", part.Text), `"`))
					texts = slices.AppendSeq(texts, strings.SplitSeq(part.Text, "\n"))
				}
			}
		}
	}
	slices.SortFunc(texts, func(a, b string) int { return len(b) - len(a) })
	return slices.DeleteFunc(texts, func(text string) bool { return len(text) < shortest })
}
