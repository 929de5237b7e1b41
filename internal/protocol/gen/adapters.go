package main

import (
	"path"
	"slices"
	"strings"
)

const (
	adaptersStartTemplate = `package convert

import (
	"context"

	"{{.tfprotov5}}"
	"{{.tfprotov6}}"

	"{{.proto5}}"
	"{{.proto6}}"
)
`

	adapterMethodTemplate = `
func (a *{{.receiver}}) {{.name}}(ctx context.Context, req {{.request}}) ({{.response}}, error) {
	return forward(ctx, &a.adapter, proto{{.version}}.{{.name}}, {{.argument}}, {{.convertRequest}}, {{.send}}, {{.convertResponse}})
}
`
)

// adaptersFile returns the methods of the two adapters. It adds the functions that they call to c.
func (c *converter) adaptersFile(m module, v5, v6 protocol) string {
	start := fill(adaptersStartTemplate, values{
		"tfprotov5": v5.Path(),
		"tfprotov6": v6.Path(),
		"proto5":    path.Join(m.path, v5.dir(protoDir)),
		"proto6":    path.Join(m.path, v6.dir(protoDir)),
	})
	return header(bothProtocols) + start + c.adapter("upgraded", v5, v6) + c.adapter("downgraded", v6, v5)
}

// adapter returns the methods that present a server of the inner protocol as one
// of the outer.
func (c *converter) adapter(receiver string, inner, outer protocol) string {
	var out strings.Builder
	innerRPCs := inner.rpcs()
	for _, outerRPC := range outer.rpcs() {
		innerName := inner.renameRPCs(outerRPC.name)
		i := slices.IndexFunc(innerRPCs, func(r rpc) bool { return r.name == innerName })
		if i < 0 {
			// Protocol 5 has no state stores. The methods that say so are written by hand.
			if outerRPC.server != "StateStoreServer" {
				c.fail("the RPC " + outerRPC.name)
			}
			continue
		}
		innerRPC := innerRPCs[i]

		v := valuesOf(outer, outerRPC)
		v["receiver"] = receiver
		v["argument"] = "req"
		v["convertRequest"] = c.function(outerRPC.request, innerRPC.request)
		v["send"] = "proto" + inner.version + "." + innerRPC.name + ".Send"
		v["convertResponse"] = c.function(innerRPC.response, outerRPC.response)

		// Callers pass nil for a request that has no fields.
		if len(fieldsOf(outerRPC.request)) == 0 {
			v["argument"] = "proto" + outer.version + ".OrEmpty(req)"
		}
		// Not every schema can be converted, so the adapter checks them first.
		if outerRPC.name == "GetProviderSchema" {
			v["convertResponse"] = "a.convertSchemas"
		}
		out.WriteString(fill(adapterMethodTemplate, v))
	}
	return out.String()
}
