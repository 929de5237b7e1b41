package audit

// SDKv2 serves a Required argument as optional whenever its DefaultFunc returns a value, so
// no copy of that argument is right in every environment. No RPC shows a DefaultFunc, or the
// variable that it reads. This looks for it in the member's own structs, by reflection, since
// the root module does not import SDKv2.

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	"github.com/providermux/providermux/internal/audit/inspect"
	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/tree"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
)

const sdkPackage = "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

// DefaultFuncs returns a finding for each provider argument whose copies agree in one
// environment and not in another. A DefaultFunc with a fallback always returns a value, and
// is harmless. To tell, withoutVariables runs a function in an empty environment, if it can.
func DefaultFuncs(ctx context.Context, view inspect.View, withoutVariables func(func()) bool) (findings mux.Findings) {
	copies := slices.DeleteFunc(slices.Clone(view.Router.Members), func(m *router.Member) bool {
		schema, _ := view.Schema(ctx, m, router.ProviderBlock)
		return m.WithoutConfig || schema == nil
	})
	if len(copies) < 2 || view.Options.MergeProviderSchemas {
		return nil
	}
	for _, m := range copies {
		paths := requiredWithDefaultFunc("", findProvider(view.Server(m), 6))
		required := func(path string) bool {
			schema, _ := view.Schema(ctx, m, router.ProviderBlock)
			argument := value.ShapeOf(schema).At(path)
			return argument != nil && argument.Required
		}
		varying := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !required(path) })
		tried := len(varying) == len(paths) || withoutVariables(func() {
			_, _, _ = view.Survey(ctx, router.Schema, nil) // a failure leaves the schemas as they were
		})
		for _, path := range paths {
			if known := slices.Contains(varying, path) || required(path); known || !tried {
				findings = append(findings, defaultFuncFinding(m.Name, path, known))
			}
		}
	}
	return findings
}

func defaultFuncFinding(member, path string, certain bool) *mux.Finding {
	f := &mux.Finding{
		Code: mux.CodeDefaultFunc, Severity: mux.SeverityError, Member: member, Path: path, Summary: fault.InvalidCombination,
		Detail: fmt.Sprintf("In %q, the provider argument %s is Required and has a DefaultFunc. SDKv2 serves it as optional whenever that returns a value, "+
			"so the other members' copies of it cannot be right both with and without its environment variable, and some users' provider would not load.\n\n"+
			"Make it Optional in every member. The lasting fix is WithoutConfig or MergeProviderSchemas.", member, path),
	}
	if !certain {
		f.Severity = mux.SeverityNote
		f.Detail += " This is harmless if the DefaultFunc always returns a value, which a parallel test cannot find out."
	}
	return f
}

// findProvider returns the Schema map of the first SDKv2 provider within a few fields of v.
func findProvider(v reflect.Value, depth int) reflect.Value {
	for v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	if v.Kind() != reflect.Struct || depth == 0 {
		return reflect.Value{}
	}
	if v.Type().PkgPath() == sdkPackage && v.Type().Name() == "Provider" {
		return v.FieldByName("Schema")
	}
	for i := range v.NumField() {
		if arguments := findProvider(v.Field(i), depth-1); arguments.IsValid() {
			return arguments
		}
	}
	return reflect.Value{}
}

// requiredWithDefaultFunc goes through a map[string]*schema.Schema.
func requiredWithDefaultFunc(parent string, arguments reflect.Value) (paths []string) {
	if !arguments.IsValid() {
		return nil
	}
	for name, pointer := range arguments.Seq2() {
		path, argument := tree.Join(parent, name.String()), pointer.Elem()
		if argument.FieldByName("Required").Bool() && !argument.FieldByName("DefaultFunc").IsNil() {
			paths = append(paths, path)
		}
		if nested := reflect.Indirect(argument.FieldByName("Elem").Elem()); nested.Kind() == reflect.Struct && nested.Type().Name() == "Resource" {
			paths = append(paths, requiredWithDefaultFunc(path, nested.FieldByName("Schema"))...)
		}
	}
	slices.Sort(paths)
	return paths
}
