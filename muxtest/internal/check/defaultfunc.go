package check

// SDKv2 serves a Required argument as optional whenever its DefaultFunc returns a value, so
// no copy of that argument is right in every environment. No RPC shows a DefaultFunc, or the
// variable that it reads. This looks for it in the member's own structs, by reflection, since
// the root module does not import SDKv2.

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/inspect"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/tree"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
)

const (
	sdkPackage      = "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	frameworkModule = "github.com/hashicorp/terraform-plugin-framework/"

	// maxWrappers is how many structs deep an SDKv2 server may lie in a member's own.
	maxWrappers = 6
)

// DefaultFuncs returns a finding for each provider argument whose copies agree in one
// environment and not in another. A DefaultFunc with a fallback always returns a value, and
// is harmless. To tell, withoutVariables runs a function in an empty environment, if it can.
func DefaultFuncs(ctx context.Context, view inspect.View, withoutVariables func(func()) bool) mux.Findings {
	copies := slices.DeleteFunc(slices.Clone(view.Router.Members), func(m *router.Member) bool {
		schema, _ := view.Schema(ctx, m, router.ProviderBlock)
		return m.WithoutConfig || schema == nil
	})
	if len(copies) < 2 || view.Options.MergeProviderSchemas {
		return nil
	}

	var findings mux.Findings
	for _, m := range copies {
		findings = append(findings, defaultFuncsOf(ctx, view, m, withoutVariables)...)
	}
	return findings
}

func defaultFuncsOf(ctx context.Context, view inspect.View, m *router.Member, withoutVariables func(func()) bool) mux.Findings {
	paths := requiredWithDefaultFunc("", providerArguments(view.Server(m), maxWrappers))

	// An argument that is ever served as required has a DefaultFunc that can return nothing.
	required := map[string]bool{}
	recordRequired := func() {
		schema, _ := view.Schema(ctx, m, router.ProviderBlock)
		shape := value.ShapeOf(schema)
		for _, path := range paths {
			if argument := shape.At(path); argument != nil && argument.Required {
				required[path] = true
			}
		}
	}
	recordRequired()
	if len(required) < len(paths) {
		tried := withoutVariables(func() {
			_, _, _ = view.ListAll(ctx, router.Schema, nil) // a failure leaves the schemas as they were
		})
		recordRequired()
		if tried {
			paths = slices.DeleteFunc(paths, func(path string) bool { return !required[path] })
		}
	}

	var findings mux.Findings
	for _, path := range paths {
		findings = append(findings, defaultFuncFinding(m.Name, path, required[path]))
	}
	return findings
}

func defaultFuncFinding(member, path string, certain bool) *mux.Finding {
	f := &mux.Finding{
		Code:     mux.CodeDefaultFunc,
		Severity: mux.SeverityError,
		Member:   member,
		Path:     path,
		Summary:  fault.InvalidCombination,
		Detail: fmt.Sprintf("In %q, the provider argument %s is Required and has a DefaultFunc. "+
			"SDKv2 serves it as optional whenever that returns a value, so the other members' copies of it cannot be right "+
			"both with and without its environment variable, and some users' provider would not load.\n\n"+
			"Make it Optional in every member. The lasting fix is WithoutConfig or MergeProviderSchemas.", member, path),
	}
	if !certain {
		f.Severity = mux.SeverityNote
		f.Summary = "A note on a DefaultFunc"
		f.Detail += " This is harmless if the DefaultFunc always returns a value, which a parallel test cannot find out."
	}
	return f
}

// providerArguments returns the Schema map of the SDKv2 provider that a server serves, or the
// zero Value if it serves none.
//
// An SDKv2 server passes, and so does a wrapper around one. A member that only holds the SDKv2
// provider, to borrow its client, does not: it serves a block of its own.
func providerArguments(server reflect.Value, depth int) reflect.Value {
	server = indirect(server)
	if server.Kind() != reflect.Struct || depth == 0 {
		return reflect.Value{}
	}
	// The framework serves its own block, whatever its provider holds.
	if strings.HasPrefix(server.Type().PkgPath(), frameworkModule) {
		return reflect.Value{}
	}
	// The provider's meta may lead anywhere, even to a server.
	if isFromSDK(server, "Provider") {
		return reflect.Value{}
	}

	for i := range server.NumField() {
		field := indirect(server.Field(i))
		if isFromSDK(server, "GRPCProviderServer") && isFromSDK(field, "Provider") {
			return field.FieldByName("Schema")
		}
		if arguments := providerArguments(field, depth-1); arguments.IsValid() {
			return arguments
		}
	}
	return reflect.Value{}
}

// requiredWithDefaultFunc returns the sorted paths of such arguments in a map[string]*schema.Schema.
func requiredWithDefaultFunc(parent string, arguments reflect.Value) []string {
	if !arguments.IsValid() {
		return nil
	}
	var paths []string
	for name, pointer := range arguments.Seq2() {
		path := tree.Join(parent, name.String())
		argument := pointer.Elem()
		required := argument.FieldByName("Required").Bool()
		hasDefaultFunc := !argument.FieldByName("DefaultFunc").IsNil()
		if required && hasDefaultFunc {
			paths = append(paths, path)
		}
		if block := indirect(argument.FieldByName("Elem")); isFromSDK(block, "Resource") {
			paths = append(paths, requiredWithDefaultFunc(path, blockArguments(block))...)
		}
	}
	slices.Sort(paths)
	return paths
}

// blockArguments returns the arguments of a schema.Resource, from its SchemaFunc or its Schema.
func blockArguments(block reflect.Value) reflect.Value {
	if !block.CanAddr() {
		return reflect.Value{} // SDKv2 takes only a *Resource as a block
	}
	// reflect calls no function that was reached through an unexported field, so this makes a
	// new pointer to the same struct.
	block = reflect.NewAt(block.Type(), block.Addr().UnsafePointer()).Elem()

	schemaFunc := block.FieldByName("SchemaFunc") // early releases of SDKv2 lack it
	if schemaFunc.IsValid() && !schemaFunc.IsNil() {
		return schemaFunc.Call(nil)[0]
	}
	return block.FieldByName("Schema")
}

// indirect follows pointers and interfaces. A nil one leads to the zero Value.
func indirect(v reflect.Value) reflect.Value {
	for v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	return v
}

func isFromSDK(v reflect.Value, typeName string) bool {
	return v.IsValid() && v.Type().PkgPath() == sdkPackage && v.Type().Name() == typeName
}
