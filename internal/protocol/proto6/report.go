package proto6

import (
	"context"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/fault"
	"github.com/providermux/providermux/internal/fault/sdktext"
	"github.com/providermux/providermux/internal/providerblock"
	"github.com/providermux/providermux/internal/router"
	"github.com/providermux/providermux/internal/schema/tree"
)

// An Endpoint is a member of a mux of this protocol.
type Endpoint = router.Endpoint[tfprotov6.ProviderServer]

// A Report gathers the diagnostics of a call that goes to every member. The zero value is ready to use.
type Report struct {
	Diagnostics []*tfprotov6.Diagnostic

	saidBy   map[string]*router.Member // who first reported each, by duplicateKey
	included []error                   // errors that stand for diagnostics already there
}

// Collect calls a member about the whole provider, and adds its diagnostics to r. If those
// hold an error, Collect fails too.
func Collect[Req, Resp any](ctx context.Context, r *Report, m Endpoint, rpc *RPC[Req, Resp], req Req) (none Resp, _ error) {
	resp, err := router.Send(ctx, m, rpc, router.Key{}, req)
	if err != nil {
		return none, err
	}
	if err := r.addAnswer(m.Member, rpc.name, rpc.get(resp)); err != nil {
		return none, err
	}
	return resp, nil
}

// addAnswer adds a member's diagnostics, none of which is nil. If they hold an error, it returns
// one that Fail will not add again.
func (r *Report) addAnswer(m *router.Member, rpc string, diagnostics []*tfprotov6.Diagnostic) error {
	for i, message := range Messages(diagnostics) {
		d := diagnostics[i]
		if detail := providerblock.Detail(m, rpc, message); detail != d.Detail {
			changed := *d // the member may share its own between calls
			changed.Detail = detail
			d = &changed
		}
		r.add(m, d)
	}
	if !HasError(diagnostics) {
		return nil
	}
	err := fault.Reported(m.Call(rpc, router.Key{}), ErrorText(diagnostics))
	r.included = append(r.included, err)
	return err
}

// merge adds what one member said in a report of its own.
func (r *Report) merge(m *router.Member, own *Report) {
	for _, d := range own.Diagnostics {
		r.add(m, d)
	}
	r.included = append(r.included, own.included...)
}

// Fail adds each of the errors joined in err.
func (r *Report) Fail(err error) {
	for _, err := range fault.Split(err) {
		if !slices.Contains(r.included, err) {
			r.Diagnostics = append(r.Diagnostics, Diagnostics(err)...)
		}
	}
}

// add adds a member's diagnostic, unless another member has said the same.
func (r *Report) add(m *router.Member, d *tfprotov6.Diagnostic) {
	if r.saidBy == nil {
		r.saidBy = map[string]*router.Member{}
	}
	key := duplicateKey(d)
	if first, said := r.saidBy[key]; said && first != m {
		return
	}
	r.saidBy[key] = m
	r.Diagnostics = append(r.Diagnostics, d)
}

// duplicateKey is the same for diagnostics that tell the user the same thing. The two SDKs'
// warnings about one deprecated argument have one key. Errors about two arguments have two.
func duplicateKey(d *tfprotov6.Diagnostic) string {
	path := tree.AsSent(d.Attribute).String()
	summary := d.Summary
	// Each SDK has its own summary for a deprecated argument.
	if sdktext.Deprecation(Messages([]*tfprotov6.Diagnostic{d})[0]) {
		summary = "deprecated"
	}
	return strings.Join([]string{d.Severity.String(), path, summary, d.Detail}, "\x00")
}
