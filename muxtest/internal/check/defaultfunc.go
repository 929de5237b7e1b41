package check

// SDKv2 serves a Required argument as optional whenever its DefaultFunc returns a value, so
// no copy of that argument is right in every environment. No RPC shows a DefaultFunc, or the
// variable that it reads. This looks for it in the member's own structs.

import (
	"context"
	"fmt"
	"slices"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/inspect"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/mux"
)

// Isolate runs a function in an empty environment, and reports whether it could.
type Isolate func(f func()) (ran bool)

// DefaultFuncs returns a finding for each provider argument whose copies agree in one
// environment and not in another.
//
// A Required argument with EnvDefaultFunc("TOKEN", nil) gets one. With a fallback in place of nil
// it does not, since that DefaultFunc always returns a value.
func DefaultFuncs(ctx context.Context, view inspect.View, withoutVariables Isolate) mux.Findings {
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

func defaultFuncsOf(ctx context.Context, view inspect.View, m *router.Member, withoutVariables Isolate) mux.Findings {
	paths := requiredWithDefaultFunc("", providerArguments(view.Server(m), maxWrappers))

	// An argument that is ever served as required has a DefaultFunc that can return nothing.
	required := map[string]bool{}
	recordRequired := func() {
		schema, _ := view.Schema(ctx, m, router.ProviderBlock)
		shape := value.ShapeOf(schema)
		for _, path := range paths {
			argument := shape.At(path)
			if argument != nil && argument.Required {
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
