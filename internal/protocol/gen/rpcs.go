package main

import (
	"fmt"
	"path"
	"strings"
)

// A descriptor is a plain literal. That needs no code at start-up, so the linker can drop
// those that are not used.
const descriptorTemplate = `
// {{.name}} describes the RPC of that name.
var {{.name}} = &RPC[{{.request}}, {{.response}}]{
	name: "{{.name}}",
{{- if .optional}}
	method: func(s {{.package}}.ProviderServer, ctx context.Context, req {{.request}}) ({{.response}}, error) {
		return callOptional(ctx, s, {{.server}}.{{.name}}, req)
	},
{{- else}}
	method: {{.server}}.{{.name}},
{{- end}}
	get: func(r {{.response}}) []*{{.package}}.Diagnostic { return r.Diagnostics },
	set: func(r {{.response}}, d []*{{.package}}.Diagnostic) { r.Diagnostics = d },
{{- if .hasMeta}}
	meta: func(r {{.request}}) **{{.package}}.DynamicValue { return &r.ProviderMeta },
{{- end}}
{{- if .hasRules}}
	rules: rulesOf{{.name}},
{{- end}}
}
`

// descriptors describes each RPC whose response has a Diagnostics field. Any other needs a
// descriptor written by hand, and the mux does not compile without one.
func descriptors(p protocol, protoFiles map[string]string) string {
	var out strings.Builder
	out.WriteString(fileStart(p, protoDir))
	for _, r := range p.rpcs() {
		if field(r.response, "Diagnostics") == nil {
			continue
		}
		v := valuesOf(p, r)
		v["optional"] = r.server != requiredServer
		v["hasMeta"] = field(r.request, "ProviderMeta") != nil
		v["hasRules"] = hasRules(p, r, protoFiles)
		out.WriteString(fill(descriptorTemplate, v))
	}
	return out.String()
}

// hasRules reports whether one of the files declares a variable such as rulesOfReadResource.
func hasRules(p protocol, r rpc, protoFiles map[string]string) bool {
	declaration := "\nvar rulesOf" + r.name + " = "
	for _, text := range protoFiles {
		if strings.Contains(p.renameRPCs(text), declaration) {
			return true
		}
	}
	return false
}

const (
	handlerTemplate = "{{.name}} func(context.Context, {{.request}}) ({{.response}}, error)\n"

	fakeMethodTemplate = `
// {{.name}} records the call and runs its handler.
func (s *Server) {{.name}}(ctx context.Context, req {{.request}}) ({{.response}}, error) {
	return answer(ctx, s, "{{.name}}", req, s.On.{{.name}})
}
`
)

// fakeMethods gives the fake server a handler and a method for each RPC.
func fakeMethods(p protocol) string {
	var out strings.Builder
	out.WriteString(fileStart(p, fakeDir))

	out.WriteString("\n// Handlers answer the RPCs. A nil handler gives an empty response.\n")
	out.WriteString("type Handlers struct {\n")
	for _, r := range p.rpcs() {
		out.WriteString(fill(handlerTemplate, valuesOf(p, r)))
	}
	out.WriteString("}\n")

	for _, r := range p.rpcs() {
		out.WriteString(fill(fakeMethodTemplate, valuesOf(p, r)))
	}
	return out.String()
}

const fileStartTemplate = `package {{.name}}

import (
	"context"

	"{{.protocol}}"
)
`

// fileStart returns all that comes before the declarations, for a file in p's twin of a folder.
func fileStart(p protocol, dirForSix string) string {
	return header(p.Name()) + fill(fileStartTemplate, values{
		"name":     path.Base(p.dir(dirForSix)),
		"protocol": p.Path(),
	})
}

// rpcNames gives interceptors a constant for each RPC.
func rpcNames(p protocol) string {
	var out strings.Builder
	out.WriteString(header(p.Name()))
	out.WriteString("package mux\n\n")
	out.WriteString("// The values of [Call.RPC].\n")
	out.WriteString("const (\n")
	for _, r := range p.rpcs() {
		fmt.Fprintf(&out, "RPC%s = %q\n", r.name, r.name)
	}
	out.WriteString(")\n")
	return out.String()
}
