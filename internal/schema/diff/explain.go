package diff

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/google/go-cmp/cmp"

	"github.com/providermux/providermux/internal/schema/tree"
	"github.com/providermux/providermux/mux"
)

// documentation lists the fields that do not change what a configuration means.
// A difference in any other field is an error, even in one that is added upstream.
var documentation = []string{
	mux.FieldDescription,
	mux.FieldDescriptionKind,
	mux.FieldDeprecated,
	mux.FieldDeprecationMessage,
	mux.FieldVersion,
}

// explain returns one difference for each field that matters by itself.
func explain(a, b *tree.Fields) []mux.Difference {
	var r reporter
	compareParts(&r, &a.Schema, &b.Schema)
	compareParts(&r, &a.Block, &b.Block)
	compareParts(&r, &a.Nested, &b.Nested)
	compareParts(&r, &a.Attribute, &b.Attribute)
	compareParts(&r, &a.Object, &b.Object)

	var differences []mux.Difference
	for _, d := range r.found {
		if !r.implied(d, a, b) {
			differences = append(differences, d)
		}
	}
	for i, d := range differences {
		if d.Field == mux.FieldRequired {
			differences[i].Values = [2]string{usage(a), usage(b)}
		}
	}
	return differences
}

// compareParts runs go-cmp, which is slow, only on structs that differ.
func compareParts[T any](r *reporter, a, b *T) {
	if !reflect.DeepEqual(a, b) {
		cmp.Equal(a, b, cmp.Reporter(r))
	}
}

// usage describes Required and Optional together, since they differ together.
func usage(f *tree.Fields) string {
	switch {
	case f.Attribute.Required:
		return "required"
	case f.Attribute.Optional:
		return "optional"
	default:
		return "not required"
	}
}

// A reporter collects the fields that go-cmp finds unequal.
type reporter struct {
	path  cmp.Path
	found []mux.Difference
}

func (r *reporter) PushStep(step cmp.PathStep) { r.path = append(r.path, step) }

func (r *reporter) PopStep() { r.path = r.path[:len(r.path)-1] }

func (r *reporter) Report(result cmp.Result) {
	if result.Equal() {
		return
	}
	field := snakeCase(r.path.String())
	a, b := r.path.Last().Values()
	r.found = append(r.found, mux.Difference{
		Field:   field,
		Values:  [2]string{word(field, a), word(field, b)},
		Warning: slices.Contains(documentation, field),
	})
}

// implied reports whether d only repeats another difference. "optional" does beside
// "required", and does not when it is the only one.
func (r *reporter) implied(d mux.Difference, a, b *tree.Fields) bool {
	differs := func(field string) bool {
		return slices.ContainsFunc(r.found, func(d mux.Difference) bool { return d.Field == field })
	}
	described := func(f *tree.Fields) bool { return f.Attribute.Description != "" || f.Block.Description != "" }
	switch d.Field {
	case mux.FieldNesting:
		return true // reported with the node's shape
	case mux.FieldOptional:
		return differs(mux.FieldRequired)
	case mux.FieldDeprecationMessage:
		return differs(mux.FieldDeprecated)
	case mux.FieldDescriptionKind:
		return described(a) != described(b) // a missing description has no kind
	}
	return false
}

const none = "none"

// word returns a field's value as a message shows it, such as "not write-only".
func word(field string, v reflect.Value) string {
	switch {
	case !v.IsValid():
		return none
	case v.Kind() == reflect.Bool && v.Bool():
		return strings.ReplaceAll(field, "_", "-")
	case v.Kind() == reflect.Bool:
		return "not " + strings.ReplaceAll(field, "_", "-")
	case v.Kind() == reflect.String && v.IsZero():
		return none
	case v.Kind() == reflect.String:
		return strconv.Quote(v.String())
	}
	return strings.ToLower(fmt.Sprint(v))
}

func snakeCase(name string) string {
	var out strings.Builder
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToLower(r))
	}
	return out.String()
}
