package servers

import (
	"context"
	"errors"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"github.com/providermux/providermux/sdkcompat"
)

// port is the implementation on the framework.
type port struct {
	Release
	name       string
	movesState bool
	api        API
}

type ruleModel struct {
	Port types.Int64  `tfsdk:"port"`
	Note types.String `tfsdk:"note"`
	ID   types.String `tfsdk:"rule_id"`
}

type diskModel struct {
	Size types.Int64 `tfsdk:"size"`
}

// An object is a state or a plan that is being read and written. It gathers the errors.
type object struct {
	ctx         context.Context
	state       *tfsdk.State
	diagnostics *diag.Diagnostics
}

func (o object) get(name string, target any) {
	o.diagnostics.Append(o.state.GetAttribute(o.ctx, path.Root(name), target)...)
}

func (o object) set(name string, v any) {
	o.diagnostics.Append(o.state.SetAttribute(o.ctx, path.Root(name), v)...)
}

func (o object) text(name string) string {
	var text types.String
	o.get(name, &text)
	return text.ValueString()
}

func report(diagnostics *diag.Diagnostics, err error) {
	if err != nil {
		diagnostics.AddError("API Call Failed", err.Error())
	}
}

func (p *port) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = p.name
}

func (p *port) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("id"), req, resp)
}

func (p *port) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	sdkcompat.RestoreComputed(ctx, req, resp)
	if resp.Plan.Raw.IsNull() {
		return
	}
	plan := object{ctx: ctx, state: (*tfsdk.State)(&resp.Plan), diagnostics: &resp.Diagnostics}
	config := object{ctx: ctx, state: (*tfsdk.State)(&req.Config), diagnostics: &resp.Diagnostics}
	for name, text := range p.api.derived(plan.text("name")) {
		var configured types.String
		config.get(name, &configured)
		if configured.IsNull() && plan.text(name) != text {
			plan.set(name, text)
			resp.RequiresReplace.Append(path.Root(name))
		}
	}
}

func (p *port) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.State.Raw = req.Plan.Raw
	o := object{ctx: ctx, state: &resp.State, diagnostics: &resp.Diagnostics}
	s := Server{
		Name: o.text("name"), Text: o.text("text"), Topic: o.text("topic"), Zone: o.text("zone"), Class: o.text("class"),
		Hash: o.text("hash"), Region: o.text("region"), DiskSize: p.diskSize(o),
	}
	if p.Retyped {
		s.Label = o.text("label")
	}
	var rules []ruleModel
	o.get("rule", &rules)
	for _, rule := range rules {
		s.Rules = append(s.Rules, Rule{Port: rule.Port.ValueInt64(), Note: rule.Note.ValueString()})
	}
	report(&resp.Diagnostics, p.api.Put("create", s))
	o.set("token", tokenOf(s.Name))
	o.set("id", s.Name)
	p.store(o, &s)
	sdkcompat.RestoreEmpty(ctx, req.Plan, &resp.State)
}

func (p *port) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	o := object{ctx: ctx, state: &resp.State, diagnostics: &resp.Diagnostics}
	name, _, _ := strings.Cut(o.text("id"), "/")
	s, err := p.api.Get(name)
	if err != nil && p.Fault != OutageIsGone {
		report(&resp.Diagnostics, err)
		return
	}
	if s == nil {
		resp.State.RemoveResource(ctx)
		return
	}
	p.store(o, s)
	switch {
	case p.Fault == ReadsDefault:
		o.set("class", s.Class)
	case p.Fault == MasksPassword && o.text("password") != "":
		o.set("password", "****")
	case p.Fault == BlanksToken:
		o.set("token", "")
	}
	sdkcompat.RestoreEmpty(ctx, req.State, &resp.State)
}

func (p *port) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	prior := object{ctx: ctx, state: &req.State, diagnostics: &resp.Diagnostics}
	plan := object{ctx: ctx, state: (*tfsdk.State)(&req.Plan), diagnostics: &resp.Diagnostics}
	if p.diskSize(prior) != p.diskSize(plan) {
		report(&resp.Diagnostics, errors.New("a disk cannot be changed"))
		return
	}
	if err := p.api.SetText(plan.text("name"), plan.text("text")); err != nil {
		report(&resp.Diagnostics, err)
		return
	}

	resp.State.Raw = req.Plan.Raw
	o := object{ctx: ctx, state: &resp.State, diagnostics: &resp.Diagnostics}
	o.set("id", o.text("name"))
	if p.IDFollowsText {
		o.set("id", o.text("name")+"/"+o.text("text"))
	}
	var rules []ruleModel
	o.get("rule", &rules)
	for i, rule := range rules {
		rules[i].ID = types.StringValue(Rule{Port: rule.Port.ValueInt64()}.id())
	}
	o.set("rule", rules)
}

func (p *port) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	o := object{ctx: ctx, state: &req.State, diagnostics: &resp.Diagnostics}
	report(&resp.Diagnostics, p.api.Delete(o.text("name")))
}

func (p *port) diskSize(o object) int64 {
	disks := []*diskModel{nil}
	if p.Retyped {
		o.get("disk", &disks[0])
	} else {
		o.get("disk", &disks)
	}
	if len(disks) == 0 || disks[0] == nil {
		return 0
	}
	return disks[0].Size.ValueInt64()
}

// store sets what the old Read sets, with the rules in the API's order.
func (p *port) store(o object, s *Server) {
	for name, text := range s.readStrings() {
		o.set(name, text)
	}
	rules := []ruleModel{}
	for _, rule := range s.Rules {
		rules = append(rules, ruleModel{Port: types.Int64Value(rule.Port), Note: types.StringValue(rule.Note), ID: types.StringValue(rule.id())})
	}
	o.set("rule", rules)

	disks := []*diskModel{}
	var disk *diskModel
	if s.DiskSize > 0 {
		disk = &diskModel{Size: types.Int64Value(s.DiskSize)}
		disks = append(disks, disk)
	}
	if !p.Retyped {
		o.set("disk", disks)
		return
	}
	o.set("disk", disk)
	o.set("label", s.Label)
}
