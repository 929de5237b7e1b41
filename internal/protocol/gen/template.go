package main

import (
	"strings"
	"text/template"
)

// values are the strings and booleans that a template uses, by name.
type values map[string]any

// fill returns text with each placeholder, such as {{.name}}, replaced. The templates are
// constants, so an error in one is a bug in the generator, and fill panics.
func fill(text string, v values) string {
	parsed := template.Must(template.New("").Option("missingkey=error").Parse(text))
	var out strings.Builder
	if err := parsed.Execute(&out, v); err != nil {
		panic(err)
	}
	return out.String()
}

// valuesOf returns what every template about an RPC can use.
func valuesOf(p protocol, r rpc) values {
	return values{
		"package":  p.Name(),
		"version":  p.version,
		"name":     r.name,
		"server":   p.Name() + "." + r.server,
		"request":  "*" + qualified(r.request),
		"response": "*" + qualified(r.response),
	}
}
