package tf6muxserver

import (
	"context"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/fault/sdktext"
	"github.com/providermux/providermux/internal/protocol/proto6"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/providerblock"
	"github.com/providermux/providermux/internal/schema/tree"
)

// A report gathers what a broadcast finds: the diagnostics for the client. The zero value is ready to use.
type report struct {
	diagnostics []*tfprotov6.Diagnostic

	saidBy  map[string]*router.Member // who first said each thing
	relayed []error                   // errors that stand for diagnostics already listed
}

// ask calls a member about the whole provider, and adds its diagnostics to r. If
// those hold an error, ask fails too.
func ask[Req, Resp any](ctx context.Context, r *report, m endpoint, rpc *proto6.RPC[Req, Resp], req *Req) (*Resp, error) {
	resp, err := router.Send(ctx, m, rpc, router.Key{}, req)
	if err != nil {
		return nil, err
	}
	diagnostics := rpc.Diagnostics(resp)
	for i, message := range proto6.Messages(diagnostics) {
		d := diagnostics[i]
		if detail := providerblock.Attribute(m.Member, rpc.Name(), message); detail != d.Detail {
			signed := *d
			signed.Detail, d = detail, &signed
		}
		r.relay(m.Member, d)
	}
	if proto6.HasError(diagnostics) {
		err := fault.Reported(m.Call(rpc.Name(), router.Key{}), proto6.ErrorText(diagnostics))
		r.relayed = append(r.relayed, err)
		return nil, err
	}
	return resp, nil
}

// include adds what one member said in a report of its own.
func (r *report) include(m *router.Member, own *report) {
	for _, d := range own.diagnostics {
		r.relay(m, d)
	}
	r.relayed = append(r.relayed, own.relayed...)
}

// fail adds each of the errors joined in err.
func (r *report) fail(err error) {
	for _, err := range fault.Split(err) {
		if !slices.Contains(r.relayed, err) {
			r.diagnostics = append(r.diagnostics, proto6.Diagnostics(err)...)
		}
	}
}

// relay adds a member's diagnostic, unless another member has said the same.
func (r *report) relay(m *router.Member, d *tfprotov6.Diagnostic) {
	if r.saidBy == nil {
		r.saidBy = map[string]*router.Member{}
	}
	gist := gistOf(d)
	if first, said := r.saidBy[gist]; !said || first == m {
		r.saidBy[gist] = m
		r.diagnostics = append(r.diagnostics, d)
	}
}

// gistOf is the same for diagnostics that tell the user the same thing.
func gistOf(d *tfprotov6.Diagnostic) string {
	summary, path := d.Summary, tree.AsSent(d.Attribute).String()
	// Each SDK has its own summary for a deprecated argument.
	if sdktext.Deprecation(proto6.Messages([]*tfprotov6.Diagnostic{d})[0]) {
		summary = "deprecated"
	}
	return strings.Join([]string{d.Severity.String(), path, summary, d.Detail}, "\x00")
}
