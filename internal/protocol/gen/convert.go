package main

import (
	"errors"
	"fmt"
	"go/types"
	"maps"
	"slices"
	"strings"
)

const bothProtocols = "tfprotov5 and tfprotov6"

// fieldsOnlyInSix lists the fields that protocol 5 lacks. The downgrade refuses a schema
// that uses them.
var fieldsOnlyInSix = []string{
	"GetMetadataResponse.StateStores",
	"GetProviderSchemaResponse.StateStoreSchemas",
	"SchemaAttribute.NestedType",
}

// A converter writes one function for each type that travels between the protocols. It goes
// on past what it cannot map, so that one run names all of it.
type converter struct {
	functions map[string]string // their source, by name
	failures  []error
}

func newConverter() *converter {
	return &converter{functions: map[string]string{}}
}

func (c *converter) fail(what string) {
	c.failures = append(c.failures, fmt.Errorf("cannot map %s between the protocols", what))
}

func (c *converter) err() error { return errors.Join(c.failures...) }

const functionsStartTemplate = `package convert

import (
	"{{.tfprotov5}}"
	"{{.tfprotov6}}"
)
`

// functionsFile returns the functions that have been written so far.
func (c *converter) functionsFile(v5, v6 protocol) string {
	var out strings.Builder
	out.WriteString(header(bothProtocols))
	out.WriteString(fill(functionsStartTemplate, values{"tfprotov5": v5.Path(), "tfprotov6": v6.Path()}))
	for _, name := range slices.Sorted(maps.Keys(c.functions)) {
		out.WriteString("\n" + c.functions[name])
	}
	return out.String()
}

// function returns the name of the function that converts a struct or an interface, having
// written it if need be.
func (c *converter) function(from, to *types.Named) string {
	name := "up" + from.Obj().Name()
	if to.Obj().Pkg().Path() == protocolPath+"5" {
		name = "down" + from.Obj().Name()
	}
	if _, started := c.functions[name]; started {
		return name
	}
	// A type may contain itself, as a block does. The empty entry ends that recursion.
	c.functions[name] = ""

	var body string
	if types.IsInterface(from) {
		body = c.interfaceBody(from, to)
	} else {
		body = c.structBody(from, to)
	}
	c.functions[name] = fmt.Sprintf("func %s(in *%s, out *%s) {\n%s}\n", name, qualified(from), qualified(to), body)
	return name
}

// structBody converts a struct field by field.
func (c *converter) structBody(from, to *types.Named) string {
	c.checkFields(from, to)
	c.checkFields(to, from)

	var body strings.Builder
	for _, target := range fieldsOf(to) {
		name := target.Name()
		origin := field(from, name)
		if origin == nil {
			continue
		}
		converted := c.expression("in."+name, origin.Type(), target.Type())
		if converted == "" {
			c.fail("the type of " + to.Obj().Name() + "." + name)
		}
		fmt.Fprintf(&body, "out.%s = %s\n", name, converted)
	}
	return body.String()
}

// checkFields fails for each field of t that its twin lacks, since a conversion would lose it.
// SchemaAttribute.NestedType is known and passes. A field new to one protocol does not.
func (c *converter) checkFields(t, twin *types.Named) {
	for _, f := range fieldsOf(t) {
		if field(twin, f.Name()) != nil {
			continue
		}
		fullName := t.Obj().Name() + "." + f.Name()
		if !slices.Contains(fieldsOnlyInSix, fullName) {
			c.fail("the field " + fullName)
		}
	}
}

// interfaceBody converts a sealed interface, with a case for each type that implements it.
func (c *converter) interfaceBody(from, to *types.Named) string {
	var body strings.Builder
	body.WriteString("switch in := (*in).(type) {\n")
	for _, variant := range implementations(from) {
		name := variant.Obj().Name()
		twin := to.Obj().Pkg().Scope().Lookup(name)
		if twin == nil {
			c.fail("the variant " + name)
			continue
		}
		fmt.Fprintf(&body, "case %s:\n", qualified(variant))
		fmt.Fprintf(&body, "*out = %s\n", c.expression("in", variant, twin.Type()))
	}
	body.WriteString("}\n")
	return body.String()
}

// implementations returns the concrete types in an interface's package that implement it.
func implementations(sealed *types.Named) []*types.Named {
	var found []*types.Named
	scope := sealed.Obj().Pkg().Scope()
	for _, name := range scope.Names() {
		candidate, isNamed := scope.Lookup(name).Type().(*types.Named)
		if !isNamed || types.IsInterface(candidate) {
			continue
		}
		if types.Implements(candidate, sealed.Underlying().(*types.Interface)) {
			found = append(found, candidate)
		}
	}
	return found
}

// expression returns code that converts the value in, or "" if there is none.
func (c *converter) expression(in string, from, to types.Type) string {
	// A type that belongs to neither protocol, such as string.
	if types.Identical(from, to) {
		return in
	}
	// A type that each protocol declares alike, such as DiagnosticSeverity.
	if types.Identical(from.Underlying(), to.Underlying()) {
		return fmt.Sprintf("%s(%s)", qualified(to), in)
	}
	// A pointer to such a type, such as *DynamicValue. This copies nothing.
	if pointee(to) != nil && types.ConvertibleTo(from, to) {
		return fmt.Sprintf("(%s)(%s)", qualified(to), in)
	}

	// Anything else is converted element by element, such as []*Diagnostic.
	fromHelper, fromElement := container(from)
	toHelper, toElement := container(to)
	if fromHelper != toHelper {
		return ""
	}
	if !isStructOrInterface(fromElement) || !isStructOrInterface(toElement) {
		return ""
	}
	return fmt.Sprintf("%s(%s, %s)", fromHelper, in, c.function(fromElement, toElement))
}

// container returns the helper in package convert that goes through a t, and the named type
// that t holds. The element is nil if t holds none.
func container(t types.Type) (helper string, element *types.Named) {
	switch t := t.(type) {
	case *types.Pointer: // *T
		return "pointer", pointee(t)
	case *types.Map: // map[string]*T
		return "byName", pointee(t.Elem())
	case *types.Slice:
		if target := pointee(t.Elem()); target != nil { // []*T
			return "pointers", target
		}
		element, _ = t.Elem().(*types.Named) // []T
		return "values", element
	case *types.Named:
		if t.Obj().Name() == "Seq" { // iter.Seq[T]
			element, _ = t.TypeArgs().At(0).(*types.Named)
			return "sequence", element
		}
		return "value", t
	default:
		return "", nil
	}
}

func isStructOrInterface(t *types.Named) bool {
	if t == nil {
		return false
	}
	_, isStruct := t.Underlying().(*types.Struct)
	return isStruct || types.IsInterface(t)
}
