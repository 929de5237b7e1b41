package main

import (
	"fmt"
	"strings"
)

// descriptors describes each RPC whose response has a Diagnostics field. Any
// other needs a descriptor written by hand, and does not compile without one. Written is
// the rest of the package, which may have rules for an RPC.
func descriptors(p protocol, written string) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%spackage proto%s\n\nimport (\n\"context\"\n\n%q\n)\n", header(p.Name()), p.version, p.Path())
	for _, r := range p.rpcs() {
		if field(r.resp, "Diagnostics") == nil {
			continue
		}
		req, resp, diagnostics := "*"+source(r.req), "*"+source(r.resp), "[]*"+p.Name()+".Diagnostic"
		// A plain literal needs no code at start-up, so the linker can drop those that are not used.
		fmt.Fprintf(&out, "\n// %[1]s describes the RPC of that name.\nvar %[1]s = &RPC[%s, %s]{\nname: %[1]q,\n", r.name, req, resp)
		if r.optional == "" {
			fmt.Fprintf(&out, "method: %s.ProviderServer.%s,\n", p.Name(), r.name)
		} else {
			fmt.Fprintf(&out, "method: func(s %[1]s.ProviderServer, ctx context.Context, req %s) (%s, error) {\nreturn callOptional(ctx, s, %[1]s.%[4]s.%s, req)\n},\n",
				p.Name(), req, resp, r.optional, r.name)
		}
		fmt.Fprintf(&out, "get: func(r %s) %s { return r.Diagnostics },\nset: func(r %[1]s, d %s) { r.Diagnostics = d },\n", resp, diagnostics)
		if field(r.req, "ProviderMeta") != nil {
			fmt.Fprintf(&out, "meta: func(r %s) **%s.DynamicValue { return &r.ProviderMeta },\n", req, p.Name())
		}
		if rules := "rulesOf" + r.name; strings.Contains(written, "\nvar "+rules+" = ") {
			fmt.Fprintf(&out, "rules: %s,\n", rules)
		}
		out.WriteString("}\n")
	}
	return out.String()
}

// fakeMethods gives the fake server a method and a handler for each RPC.
func fakeMethods(p protocol) string {
	var handlers, methods strings.Builder
	for _, r := range p.rpcs() {
		req, resp := source(r.req), source(r.resp)
		fmt.Fprintf(&handlers, "%s func(context.Context, *%s) (*%s, error)\n", r.name, req, resp)
		fmt.Fprintf(&methods, "\n// %[1]s records the call and runs its handler.\n"+
			"func (s *Server) %[1]s(ctx context.Context, req *%s) (*%s, error) {\nreturn answer(ctx, s, %[1]q, req, s.On.%[1]s)\n}\n",
			r.name, req, resp)
	}
	return fmt.Sprintf("%spackage fake%s\n\nimport (\n\"context\"\n\n%q\n)\n\n"+
		"// Handlers answer the RPCs. A nil handler gives an empty response.\ntype Handlers struct {\n%s}\n%s",
		header(p.Name()), p.version, p.Path(), &handlers, &methods)
}

// rpcNames gives interceptors a constant for each RPC.
func rpcNames(p protocol) string {
	var constants strings.Builder
	for _, r := range p.rpcs() {
		fmt.Fprintf(&constants, "RPC%s = %[1]q\n", r.name)
	}
	return fmt.Sprintf("%spackage mux\n\n// The values of [Call.RPC].\nconst (\n%s)\n", header(p.Name()), &constants)
}
