package main

import (
	"errors"
	"fmt"
	"go/types"
	"maps"
	"slices"
	"strings"
)

// sixOnly lists the fields that protocol 5 lacks. The downgrade refuses a schema
// that uses them.
var sixOnly = []string{"GetMetadataResponse.StateStores", "GetProviderSchemaResponse.StateStoreSchemas", "SchemaAttribute.NestedType"}

// A converter writes one function for each type that travels between the protocols.
type converter struct {
	functions map[string]string
	errs      []error
}

// conversions returns the two adapters' methods and the functions behind them. It
// fails at anything that it cannot map.
func conversions(v5, v6 protocol) (adapters, functions string, err error) {
	c := &converter{functions: map[string]string{}}
	start := header("tfprotov5 and tfprotov6") + "package convert\n\n"
	protocols := fmt.Sprintf("%q\n%q\n", v5.Path(), v6.Path())

	adapters = start + fmt.Sprintf("import (\n\"context\"\n\n%s\n%q\n%q\n)\n", protocols, modulePath+"/internal/protocol/proto5", modulePath+"/internal/protocol/proto6") +
		c.adapter("upgraded", v5, v6) + c.adapter("downgraded", v6, v5)

	var out strings.Builder
	for _, name := range slices.Sorted(maps.Keys(c.functions)) {
		out.WriteString("\n" + c.functions[name])
	}
	return adapters, start + "import (\n" + protocols + ")\n" + out.String(), errors.Join(c.errs...)
}

func (c *converter) fail(what string) {
	c.errs = append(c.errs, fmt.Errorf("cannot map %s between the protocols", what))
}

// adapter returns the methods that present a server of the inner protocol as one
// of the outer.
func (c *converter) adapter(receiver string, inner, outer protocol) string {
	var out strings.Builder
	innerRPCs := inner.rpcs()
	for _, r := range outer.rpcs() {
		i := slices.IndexFunc(innerRPCs, func(other rpc) bool { return other.name == inner.rename(r.name) })
		if i < 0 {
			if r.optional != "StateStoreServer" {
				c.fail("the RPC " + r.name)
			}
			continue
		}
		twin := innerRPCs[i]
		req, convertResp := "req", c.function(twin.resp, r.resp)
		if r.req.Underlying().(*types.Struct).NumFields() == 0 {
			req = fmt.Sprintf("proto%s.OrEmpty(req)", outer.version)
		}
		if r.name == "GetProviderSchema" {
			convertResp = "a.convertSchemas"
		}
		fmt.Fprintf(&out, "\nfunc (a *%s) %s(ctx context.Context, req *%s) (*%s, error) {\n", receiver, r.name, source(r.req), source(r.resp))
		fmt.Fprintf(&out, "return forward(ctx, &a.adapter, proto%s.%s, %s, %s, proto%s.%s.Send, %s)\n}\n",
			outer.version, r.name, req, c.function(r.req, twin.req), inner.version, twin.name, convertResp)
	}
	return out.String()
}

// function returns the name of the function that converts a named type, having
// written it if need be.
func (c *converter) function(from, to *types.Named) string {
	name := "up" + from.Obj().Name()
	if strings.HasSuffix(to.Obj().Pkg().Path(), "5") {
		name = "down" + from.Obj().Name()
	}
	if _, started := c.functions[name]; started {
		return name
	}
	c.functions[name] = ""
	if types.IsInterface(from) {
		c.functions[name] = c.variants(name, from, to)
	} else {
		c.functions[name] = c.fields(name, from, to)
	}
	return name
}

func (c *converter) fields(name string, from, to *types.Named) string {
	unmatched := func(parent *types.Named, f *types.Var) {
		if path := parent.Obj().Name() + "." + f.Name(); !slices.Contains(sixOnly, path) {
			c.fail("the field " + path)
		}
	}
	var body strings.Builder
	for f := range from.Underlying().(*types.Struct).Fields() {
		if field(to, f.Name()) == nil {
			unmatched(from, f)
		}
	}
	for f := range to.Underlying().(*types.Struct).Fields() {
		origin := field(from, f.Name())
		if origin == nil {
			unmatched(to, f)
			continue
		}
		value := c.expression("in."+f.Name(), origin.Type(), f.Type())
		if value == "" {
			c.fail("the type of " + to.Obj().Name() + "." + f.Name())
		}
		fmt.Fprintf(&body, "out.%s = %s\n", f.Name(), value)
	}
	return fmt.Sprintf("func %s(in *%s, out *%s) {\n%s}\n", name, source(from), source(to), &body)
}

// variants converts a sealed interface by its implementations.
func (c *converter) variants(name string, from, to *types.Named) string {
	var cases strings.Builder
	scope := from.Obj().Pkg().Scope()
	for _, candidate := range scope.Names() {
		variant, ok := scope.Lookup(candidate).Type().(*types.Named)
		if !ok || types.IsInterface(variant) || !types.Implements(variant, from.Underlying().(*types.Interface)) {
			continue
		}
		if twin := to.Obj().Pkg().Scope().Lookup(candidate); twin != nil {
			fmt.Fprintf(&cases, "case %s:\n*out = %s\n", source(variant), c.expression("in", variant, twin.Type()))
		} else {
			c.fail("the variant " + candidate)
		}
	}
	return fmt.Sprintf("func %s(in *%s, out *%s) {\nswitch in := (*in).(type) {\n%s}\n}\n", name, source(from), source(to), &cases)
}

// expression converts the value in, or returns "" if it cannot.
func (c *converter) expression(in string, from, to types.Type) string {
	switch {
	case types.Identical(from, to):
		return in
	case types.Identical(from.Underlying(), to.Underlying()):
		return fmt.Sprintf("%s(%s)", source(to), in)
	case pointee(to) != nil && types.ConvertibleTo(from, to):
		return fmt.Sprintf("(%s)(%s)", source(to), in)
	}
	helper, fromElement := container(from)
	toHelper, toElement := container(to)
	if helper != toHelper || fromElement == nil || toElement == nil {
		return ""
	}
	return fmt.Sprintf("%s(%s, %s)", helper, in, c.function(fromElement, toElement))
}

// container returns the struct or interface that t holds, and the helper in
// package convert that goes through a t. The element is nil for any other type.
func container(t types.Type) (helper string, element *types.Named) {
	switch t := t.(type) {
	case *types.Pointer:
		helper, element = "pointer", pointee(t)
	case *types.Map:
		helper, element = "byName", pointee(t.Elem())
	case *types.Slice:
		if helper, element = "pointers", pointee(t.Elem()); element == nil {
			helper = "values"
			element, _ = t.Elem().(*types.Named)
		}
	case *types.Named:
		helper, element = "value", t
		if t.Obj().Name() == "Seq" {
			helper = "sequence"
			element, _ = t.TypeArgs().At(0).(*types.Named)
		}
	}
	if element != nil {
		if _, isStruct := element.Underlying().(*types.Struct); isStruct || types.IsInterface(element) {
			return helper, element
		}
	}
	return "", nil
}
