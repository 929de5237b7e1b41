package tf6muxserver_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/providermux/providermux/internal/protocol/proto6"
	"github.com/providermux/providermux/internal/testing/fake6"
	"github.com/providermux/providermux/mux"
)

// thing returns a schema with a computed id and optional strings.
func thing(version int64, names ...string) *tfprotov6.Schema {
	schema := schemaOf(&tfprotov6.SchemaAttribute{Name: "id", Type: tftypes.String, Computed: true})
	for _, name := range names {
		schema.Block.Attributes = append(schema.Block.Attributes, optional(name))
	}
	schema.Version = version
	return schema
}

var xy, xyz = thing(0, "x", "y"), thing(0, "x", "y", "z")

func failing(fake *fake6.Server, rpc string, fail func(context.Context) error) *fake6.Server {
	fake.Before = on(rpc, fail)
	return fake
}

func leak(context.Context) error { panic("secret") }

func deferring(_ *planRequest, resp *planResponse) { resp.Deferred = &tfprotov6.Deferred{} }

// planningValues makes a member plan some values, whatever is configured.
func planningValues(fake *fake6.Server, values arguments) *fake6.Server {
	return planning(fake, func(req *planRequest, resp *planResponse) {
		schema := fake.Schemas[req.TypeName]
		planned := argumentsOf(schema, resp.PlannedState)
		maps.Copy(planned, values)
		resp.PlannedState = object(schema, planned)
	})
}

// keeping makes a member plan no change.
func keeping(fake *fake6.Server) *fake6.Server {
	return planning(fake, func(req *planRequest, resp *planResponse) { resp.PlannedState = req.PriorState })
}

// legacy makes a member's plans those of SDKv2.
func legacy(fake *fake6.Server) *fake6.Server {
	return planning(fake, func(_ *planRequest, resp *planResponse) {
		resp.UnsafeToUseLegacyTypeSystem = true //nolint:staticcheck // as SDKv2 does
	})
}

// start returns a new process in which "t" migrates from old to ported.
func start(t *testing.T, old, ported *fake6.Server, rolledBack bool, accept ...string) run {
	t.Helper()
	serving, rollback := ported, ""
	if rolledBack {
		serving, rollback = old, "t"
	}
	t.Setenv("TF_MUX_ROLLBACK", rollback)
	opts := mux.Options{Migrations: []mux.Migration{{Name: "t", From: "a", To: "b", Accept: accept}}}
	return run{t, newMux(t, opts, old, ported), serving.Schemas["t"]}
}

// What a refusal may advise.
const (
	rollbackAdvice = "TF_MUX_ROLLBACK=t"
	returnAdvice   = "take t out of TF_MUX_ROLLBACK"
	retryAdvice    = "run the command again"
	ignoreAdvice   = "add these arguments to its ignore_changes"
)

type guardCase struct {
	old, ported    *fake6.Server
	stored, config arguments
	accept         []string
	saved          bool // a refresh under the port has been saved
	rolledBack     bool
	refusal        string // part of it, or "" if the plan passes
	advice         string
}

func guardCases() map[string]guardCase {
	one, two := arguments{"x": "secret1"}, arguments{"x": "secret2"}
	forcing := func() *fake6.Server { return replacing(xy, "x") }
	blank := arguments{"x": ""}
	defaulting := func() *fake6.Server { return legacy(planningValues(forcing(), two)) }
	computed := thing(0, "x", "y")
	computed.Block.Attributes[1].Computed = true
	retyped := thing(0, "x", "y")
	retyped.Block.Attributes[2] = &tfprotov6.SchemaAttribute{Name: "y", Type: tftypes.Bool, Optional: true}
	readOnly := thing(0, "x", "y")
	readOnly.Block.Attributes = append(readOnly.Block.Attributes, &tfprotov6.SchemaAttribute{Name: "z", Type: tftypes.String, Computed: true})
	optionalComputed := thing(0, "x", "y", "z")
	optionalComputed.Block.Attributes[3].Computed = true
	writeOnly := thing(0, "x", "y")
	writeOnly.Block.Attributes[1].WriteOnly = true

	// SDKv2 takes a state of a higher version without a word, and makes of it what it can.
	misreading := upgradingWith(forcing(), two)
	needingZ := planning(replacing(xyz, "x"), func(req *planRequest, resp *planResponse) {
		if argumentsOf(xyz, req.Config)["z"] == "" {
			resp.Diagnostics = append(resp.Diagnostics, failure("z is needed"))
		}
	})

	return map[string]guardCase{
		"both replace":              {old: forcing(), ported: forcing(), stored: one, config: two},
		"only the port replaces":    {old: replacing(xy), ported: forcing(), stored: one, config: two, refusal: "x: its value changes", advice: rollbackAdvice},
		"each for its own reason":   {old: replacing(xy, "y"), ported: forcing(), stored: one, config: arguments{"x": "secret2", "y": "new"}, refusal: "not do so for these reasons"},
		"empty against null":        {old: replacing(xy), ported: forcing(), stored: arguments{"x": ""}, refusal: `x: empty ("") in the state, null in the plan`, advice: rollbackAdvice},
		"the port forgets Computed": {old: replacing(computed, "x"), ported: forcing(), stored: one, refusal: "x: a value in the state, none in the plan", advice: rollbackAdvice},
		"accepted":                  {old: replacing(xy), ported: forcing(), stored: one, config: two, accept: []string{"", " X[0] "}},
		"another is accepted":       {old: replacing(xy), ported: forcing(), stored: one, config: two, accept: []string{"y"}, refusal: `accept "x"`, advice: rollbackAdvice},

		"the old plan panics":        {old: failing(forcing(), "PlanResourceChange", leak), ported: forcing(), stored: one, config: two, refusal: "could not be asked", advice: retryAdvice},
		"the old read fails":         {old: failing(forcing(), "ReadResource", func(context.Context) error { return errors.New("secret") }), ported: forcing(), stored: one, config: two, refusal: "it failed", advice: retryAdvice},
		"the old plan is deferred":   {old: planning(forcing(), deferring), ported: forcing(), stored: one, config: two, refusal: "it deferred", advice: retryAdvice},
		"the port's is deferred":     {old: replacing(xy), ported: planning(forcing(), deferring), stored: one, config: two},
		"the old upgrade fails":      {old: failing(forcing(), "UpgradeResourceState", leak), ported: forcing(), stored: one, config: two},
		"the old read finds nothing": {old: vanishing(forcing()), ported: forcing(), stored: one, config: two, refusal: "no longer exists", advice: retryAdvice},
		"the old schema is missing":  {old: failing(forcing(), "GetProviderSchema", leak), ported: forcing(), stored: one, config: two, refusal: "its schema cannot be had", advice: retryAdvice},

		"the port's Read":                    {old: forcing(), ported: reading(forcing(), two), refusal: `x: the Read of "b" changed`, advice: rollbackAdvice},
		"the port's Read, saved":             {old: forcing(), ported: reading(forcing(), two), saved: true, refusal: `x: the Read of "b" changed`, advice: ignoreAdvice},
		"saved, then rolled back":            {old: forcing(), ported: reading(forcing(), two), saved: true, rolledBack: true, refusal: "has rewritten the state", advice: ignoreAdvice},
		"saved, then set by the user":        {old: forcing(), ported: reading(forcing(), two), saved: true, config: one},
		"the port's upgrader":                {old: forcing(), ported: upgradingWith(replacing(thing(1, "x", "y"), "x"), two), stored: one, config: one, refusal: "state upgrader", advice: rollbackAdvice},
		"the port's upgrader, saved":         {old: forcing(), ported: upgradingWith(replacing(thing(1, "x", "y"), "x"), two), stored: one, config: one, saved: true, refusal: "state upgrader", advice: ignoreAdvice},
		"the upgrader and a user":            {old: forcing(), ported: upgradingWith(forcing(), two), stored: one, config: arguments{"x": "secret3"}},
		"a higher version and a user":        {old: misreading, ported: replacing(thing(1, "x", "y"), "x"), stored: one, config: two, saved: true},
		"real drift":                         {old: reading(forcing(), two), ported: reading(forcing(), two), stored: one, config: one},
		"real drift, saved":                  {old: reading(forcing(), two), ported: reading(forcing(), two), stored: one, config: one, saved: true},
		"real drift, then rolled back":       {old: reading(forcing(), two), ported: reading(forcing(), two), stored: one, config: one, saved: true, rolledBack: true},
		"a blank from Read, saved":           {old: forcing(), ported: reading(forcing(), blank), stored: one, config: one, saved: true, refusal: "x: the Read", advice: ignoreAdvice},
		"that blank and a user":              {old: forcing(), ported: reading(forcing(), blank), stored: one, config: two, saved: true},
		"a blank from an upgrader":           {old: forcing(), ported: upgradingWith(forcing(), blank), stored: one, config: two},
		"that blank, saved":                  {old: forcing(), ported: upgradingWith(forcing(), blank), stored: one, config: two, saved: true, refusal: "state upgrader", advice: ignoreAdvice},
		"a blank from both upgraders, saved": {old: upgradingWith(forcing(), blank), ported: upgradingWith(forcing(), blank), stored: one, config: two, saved: true},
		"that blank, read back":              {old: forcing(), ported: reading(upgradingWith(forcing(), blank), one), stored: one, config: two, saved: true},
		"an upgrader's default, saved":       {old: forcing(), ported: upgradingWith(forcing(), one), saved: true, refusal: "state upgrader", advice: ignoreAdvice},
		"drift from nothing, saved":          {old: reading(forcing(), two), ported: reading(forcing(), two), saved: true},

		"a rollback that the port would not change": {
			old: forcing(), ported: keeping(replacing(xy)), stored: one, config: two, rolledBack: true,
			refusal: `old implementation of t ("a") would destroy`, advice: returnAdvice,
		},
		"one that the port would update": {old: forcing(), ported: replacing(xy), stored: one, config: two, rolledBack: true},
		"one that a port which cannot read would not change": {
			old: forcing(), ported: vanishing(keeping(replacing(xy))), stored: one, config: two, rolledBack: true, refusal: "x: ", advice: returnAdvice,
		},
		"drift that such a port cannot see":         {old: reading(forcing(), two), ported: vanishing(replacing(xy)), stored: one, config: one, rolledBack: true},
		"one for which the port fails":              {old: forcing(), ported: failing(keeping(forcing()), "PlanResourceChange", leak), stored: one, config: two, rolledBack: true},
		"one where it updates another":              {old: forcing(), ported: planningValues(replacing(xy), one), stored: one, config: arguments{"y": "new"}, rolledBack: true, refusal: "x: ", advice: returnAdvice},
		"a default that both would set":             {old: defaulting(), ported: planningValues(forcing(), two), refusal: "x: null in the state, as after an import", advice: rollbackAdvice},
		"the old Read makes that null blank":        {old: reading(defaulting(), blank), ported: planningValues(forcing(), two), refusal: "x: null in the state"},
		"a default where both are SDKv2":            {old: defaulting(), ported: defaulting()},
		"a default for which the port replaces too": {old: defaulting(), ported: planningValues(forcing(), arguments{"x": unknown}), rolledBack: true},
		"a default in place of a blank":             {old: defaulting(), ported: planningValues(forcing(), two), stored: blank},
		"a computed value that both force":          {old: legacy(planningValues(replacing(computed, "x"), two)), ported: planningValues(replacing(computed, "x"), two)},

		"a dropped attribute":                 {old: replacing(xyz, "x", "z"), ported: forcing(), stored: one, config: two},
		"one that the old plan needs":         {old: upgradingWith(needingZ, arguments{"z": "1"}), ported: forcing(), stored: one, config: two},
		"a retyped attribute":                 {old: replacing(retyped), ported: forcing(), stored: one, config: two, refusal: "x: its value changes", advice: rollbackAdvice},
		"an added one, set by the user":       {old: forcing(), ported: replacing(xyz, "z"), config: arguments{"z": "secret"}},
		"an added one, set by its Read":       {old: forcing(), ported: reading(replacing(xyz, "z"), arguments{"z": "secret"}), refusal: "your configuration did not change it", advice: rollbackAdvice},
		"an added one in the config":          {old: replacing(xy), ported: replacing(xyz, "x"), stored: arguments{"x": ""}, config: arguments{"z": "1"}, refusal: "x: empty"},
		"an added one in the state":           {old: replacing(xy), ported: replacing(xyz, "x"), stored: arguments{"x": "", "z": "1"}, refusal: "x: empty"},
		"an added one, removed":               {old: forcing(), ported: replacing(xyz, "z"), stored: arguments{"z": "1"}},
		"an added one that drifts":            {old: forcing(), ported: reading(replacing(xyz, "z"), arguments{"z": "2"}), stored: arguments{"z": "1"}, config: arguments{"z": "1"}},
		"an added default that drifts":        {old: forcing(), ported: planningValues(reading(replacing(xyz, "z"), arguments{"z": ""}), arguments{"z": "1"}), stored: arguments{"z": "1"}},
		"an added one that is computed":       {old: forcing(), ported: planningValues(replacing(readOnly, "z"), arguments{"z": unknown}), stored: arguments{"z": "1"}, refusal: "z: its planned value is unknown"},
		"an added one that is left unknown":   {old: forcing(), ported: planningValues(replacing(optionalComputed, "z"), arguments{"z": unknown}), stored: arguments{"z": "1"}, refusal: "z: its planned value is unknown"},
		"an added one that an upgrader moved": {old: replacing(xy), ported: upgradingWith(replacing(xyz, "z"), arguments{"x": "", "z": "secret1"}), stored: one},
		"an added one that it invented":       {old: replacing(xy), ported: upgradingWith(replacing(xyz, "z"), arguments{"x": "", "z": "secret2"}), stored: one, refusal: "z: the state upgrader", advice: rollbackAdvice},
		"an added one, read and saved":        {old: forcing(), ported: reading(replacing(xyz, "z"), arguments{"z": "secret"}), saved: true, refusal: "z: the Read"},
		"an added one, forgotten":             {old: forcing(), ported: upgradingWith(replacing(xyz, "z"), arguments{"z": ""}), stored: arguments{"z": "1"}, config: arguments{"z": "1"}, refusal: "z: the state upgrader"},
		"a write-only attribute":              {old: forcing(), ported: replacing(writeOnly, "x"), config: one, refusal: "x: it is write-only", advice: rollbackAdvice},
	}
}

func (c guardCase) plan(t *testing.T) *planResponse {
	t.Helper()
	o := instance{state: arguments{"id": "id"}}
	maps.Copy(o.state, c.stored)
	if c.saved {
		o = start(t, c.old, c.ported, false).refresh(o)
	}
	r := start(t, c.old, c.ported, c.rolledBack, c.accept...)
	resp := r.plan(r.refresh(o), c.config)
	if resp.UnsafeToUseLegacyTypeSystem { //nolint:staticcheck // a refusal of SDKv2 waits for the second plan
		return r.plan(instance{private: resp.PlannedPrivate}, c.config)
	}
	return resp
}

func TestGuard(t *testing.T) {
	for name, test := range guardCases() {
		t.Run(name, func(t *testing.T) {
			resp := test.plan(t)
			if test.refusal == "" {
				wantEqual(t, "diagnostics", resp.Diagnostics, nil)
				return
			}
			said := proto6.ErrorText(resp.Diagnostics)
			wantEqual(t, "response", resp, &planResponse{Diagnostics: resp.Diagnostics})
			wantText(t, said, "Unexpected Resource Replacement", test.refusal, "TF_MUX_ALLOW_REPLACE=t")
			wantEqual(t, "shows a value", strings.Contains(said, "secret"), false)
			for _, advice := range []string{rollbackAdvice, returnAdvice, retryAdvice, ignoreAdvice} {
				wantEqual(t, "advises "+advice, strings.Contains(said, advice), advice == test.advice)
			}

			t.Setenv("TF_MUX_ALLOW_REPLACE", "T*")
			wantEqual(t, "diagnostics when it is allowed", test.plan(t).Diagnostics, nil)
		})
	}
}

func TestShadowGetsNoIdentityAndNeverApplies(t *testing.T) {
	old := planning(replacing(xy, "x"), func(req *planRequest, _ *planResponse) {
		wantEqual(t, "the port's identity", req.PriorIdentity, nil)
	})
	r := start(t, old, replacing(xy, "x"), false)
	r.apply(r.refresh(instance{state: arguments{"id": "id", "x": "1"}}), arguments{"x": "2"})
	wantEqual(t, "calls", old.Calls(), []fake6.Call{
		{RPC: "GetMetadata"}, {RPC: "GetProviderSchema"}, {RPC: "UpgradeResourceState", Name: "t"}, {RPC: "ReadResource", Name: "t"}, {RPC: "PlanResourceChange", Name: "t"},
	})
}

func TestGuardMakesNoCallWithoutAReplacement(t *testing.T) {
	for _, rolledBack := range []bool{false, true} {
		fakes := []*fake6.Server{reading(replacing(xy), arguments{"id": "new"}), reading(replacing(xy), arguments{"id": "new"})}
		r := start(t, fakes[0], fakes[1], rolledBack)
		o := r.refresh(r.apply(instance{}, arguments{"x": "1"}))
		o = r.refresh(r.apply(o, arguments{"x": "2"}))
		must(r.server.PlanResourceChange(t.Context(), &planRequest{TypeName: "t", PriorState: object(xy, o.state), ProposedNewState: null, PriorPrivate: o.private}))

		if rolledBack {
			slices.Reverse(fakes)
		}
		wantEqual(t, "calls to the idle member", fakes[0].Calls(), []fake6.Call{{RPC: "GetMetadata"}})
		wantEqual(t, "calls to the serving member", len(fakes[1].Calls()), 10) // the metadata, and the nine above
	}
}

func TestPlanThatCannotBeDecodedIsRefused(t *testing.T) {
	nan := &tfprotov6.DynamicValue{MsgPack: []byte{0x81, 0xa1, 'x', 0xcb, 0x7f, 0xf8, 0, 0, 0, 0, 0, 1}}
	r := start(t, replacing(xy, "x"), replacing(xy, "x"), false)
	resp := must(r.server.PlanResourceChange(t.Context(), &planRequest{TypeName: "t", PriorState: nan, Config: object(xy, nil), ProposedNewState: object(xy, nil)}))
	wantText(t, proto6.ErrorText(resp.Diagnostics), "cannot be checked")
}

// SDKv2 takes a digest of whatever is configured, which under ignore_changes is the stored digest.
func TestReplacementBySDKv2IsRefusedOnlyIfTheCLIMeansIt(t *testing.T) {
	hashing := legacy(planningValues(replacing(xy, "x"), arguments{"x": "a digest"}))
	stored := arguments{"x": "stored"}
	r := start(t, hashing, replacing(xy, "x"), true)
	first := r.plan(r.refresh(instance{state: stored}), stored)
	wantEqual(t, "diagnostics of the first plan", first.Diagnostics, nil)
	second := r.plan(instance{private: first.PlannedPrivate}, stored)
	wantText(t, proto6.ErrorText(second.Diagnostics), "Unexpected Resource Replacement", "x: ")

	// Nor does it count as agreement with a port.
	r = start(t, hashing, planningValues(replacing(xy, "x"), arguments{"x": unknown}), false)
	wantText(t, proto6.ErrorText(r.plan(r.refresh(instance{state: stored}), stored).Diagnostics), "x: its planned value is unknown")
}

func TestCauseThatTheCLIMayDropExcusesNoOtherUnderARollback(t *testing.T) {
	defaults := arguments{"y": "default"}
	for name, test := range map[string]struct{ portPlans, config arguments }{
		"the port has the default too": {portPlans: defaults, config: arguments{"x": "edited"}},
		"it plans that as unknown":     {portPlans: arguments{"y": unknown}, config: arguments{"x": "stored"}},
	} {
		old := legacy(planningValues(replacing(xy, "x", "y"), defaults))
		r := start(t, old, planningValues(keeping(replacing(xy)), test.portPlans), true)
		config := test.config
		first := r.plan(r.refresh(instance{state: arguments{"x": "stored"}}), config)
		second := r.plan(instance{private: first.PlannedPrivate}, config)
		wantText(t, name+proto6.ErrorText(second.Diagnostics), "Unexpected Resource Replacement")
	}
}

func TestSavedDriftThatWasRevertedIsReplacedWithoutARefresh(t *testing.T) {
	drifted := reading(replacing(xy, "x"), arguments{"x": "drifted"})
	o := start(t, replacing(xy, "x"), drifted, false).refresh(instance{state: arguments{"id": "id"}})
	refusal := func(ported *fake6.Server) string {
		r := start(t, replacing(xy, "x"), ported, false)
		loaded, _ := r.upgrade(o)
		return proto6.ErrorText(r.plan(loaded, nil).Diagnostics)
	}
	wantText(t, refusal(drifted), "x: the Read")
	wantEqual(t, "once the port's Read finds it reverted", refusal(reading(replacing(xy, "x"), arguments{"x": ""})), "")
}

func TestPlanAfterAnImport(t *testing.T) {
	importing := func(fake *fake6.Server) *fake6.Server {
		fake.On.ImportResourceState = func(context.Context, *tfprotov6.ImportResourceStateRequest) (*tfprotov6.ImportResourceStateResponse, error) {
			imported := &tfprotov6.ImportedResource{TypeName: "t", State: object(fake.Schemas["t"], arguments{"id": "id"})}
			return &tfprotov6.ImportResourceStateResponse{ImportedResources: []*tfprotov6.ImportedResource{imported}}, nil
		}
		return fake
	}
	found := arguments{"x": "found"}
	for name, test := range map[string]struct {
		old, ported *fake6.Server
		refused     bool
	}{
		"both read a value":         {old: importing(reading(replacing(xy, "x"), found)), ported: reading(replacing(xy, "x"), found)},
		"only the port reads it":    {old: importing(replacing(xy, "x")), ported: reading(replacing(xy, "x"), found), refused: true},
		"the old one cannot import": {old: failing(replacing(xy, "x"), "ImportResourceState", leak), ported: reading(replacing(xy, "x"), found)},
		"the port finds nothing":    {old: importing(replacing(xy)), ported: vanishing(replacing(xy))},
		"only the port has it":      {old: importing(replacing(xy)), ported: reading(replacing(xyz, "z"), arguments{"z": "found"})},
	} {
		r := start(t, test.old, importing(test.ported), false)
		must(r.server.ImportResourceState(t.Context(), &tfprotov6.ImportResourceStateRequest{TypeName: "t", ID: "id"}))
		o, said := r.read(instance{name: "t", state: arguments{"id": "id"}})
		wantEqual(t, name+": errors of the read", said, "")
		wantEqual(t, name, r.plan(o, nil).Diagnostics != nil, test.refused)
	}
}

// SDKv2 takes a state without an id for an object that is gone.
func TestPortWithoutAnID(t *testing.T) {
	old := vanishing(replacing(xy, "x"))
	r := start(t, old, replacing(schemaOf(optional("x")), "x"), false)
	wantEqual(t, "diagnostics of an edit", r.plan(r.refresh(instance{state: arguments{"x": "1"}}), arguments{"x": "2"}).Diagnostics, nil)

	filling := reading(replacing(schemaOf(optional("x")), "x"), arguments{"x": "filled"})
	saved := start(t, old, filling, false).refresh(instance{state: arguments{}})
	r = start(t, old, filling, false)
	said := proto6.ErrorText(r.plan(r.refresh(saved), nil).Diagnostics)
	wantText(t, said, "the state has no id")
	wantEqual(t, "advises to run again", strings.Contains(said, retryAdvice), false)
}

func TestOldReadThatNeedsTheIdentityGetsIt(t *testing.T) {
	old := replacing(xy, "x")
	old.On.ReadResource = func(_ context.Context, req *readRequest) (*readResponse, error) {
		if req.CurrentIdentity == nil {
			return nil, errors.New("there is no identity")
		}
		return &readResponse{NewState: req.CurrentState}, nil
	}
	r := start(t, old, replacing(xy, "x"), false)
	wantEqual(t, "diagnostics", r.plan(r.refresh(instance{state: arguments{"id": "id", "x": "1"}}), arguments{"x": "2"}).Diagnostics, nil)
}

func TestObjectsThatAnUpgradeMakesAlike(t *testing.T) {
	r := start(t, replacing(xy, "x"), upgradingWith(replacing(xy, "x"), arguments{"x": "same"}), false)
	rewritten, _ := r.upgrade(instance{state: arguments{"x": "own"}})
	r.upgrade(instance{state: arguments{"x": "same"}})
	rewritten, _ = r.read(rewritten)
	wantText(t, proto6.ErrorText(r.plan(rewritten, arguments{"x": "own"}).Diagnostics), "state upgrader")
}

func TestGuardHoldsLittleAndStillSees(t *testing.T) {
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	r := start(t, replacing(xy, "x"), upgradingWith(replacing(xy, "x"), arguments{"x": "rewritten"}), false)
	large := func(i int) instance {
		return instance{state: arguments{"id": fmt.Sprint(i), "x": "own", "y": strings.Repeat("y", 4<<10)}}
	}
	before := heap()
	first, _ := r.upgrade(large(0))
	for i := range 5000 { // 20 MB in all
		r.upgrade(large(1 + i))
	}
	if held := heap() - before; held > 8<<20 {
		t.Errorf("%d bytes are held", held)
	}
	first, _ = r.read(first)
	wantText(t, proto6.ErrorText(r.plan(first, large(0).state).Diagnostics), "state upgrader")
}

func TestRewriteIsRememberedUntilAnApplySettlesIt(t *testing.T) {
	old, forgetful := replacing(xy, "x", "y"), upgradingWith(replacing(thing(1, "x", "y"), "x"), arguments{"x": "rewritten"})
	r := start(t, old, forgetful, false)
	loaded, _ := r.upgrade(instance{state: arguments{"x": "own"}})
	// Under ignore_changes the plan is sent the stored value, and the apply the configured one.
	plan := r.plan(loaded, arguments{"x": "rewritten", "y": "new"})
	refusalAfter := func(configured string) string {
		applied := must(r.server.ApplyResourceChange(t.Context(), &tfprotov6.ApplyResourceChangeRequest{
			TypeName: "t", PriorState: object(xy, loaded.state), PlannedState: plan.PlannedState, PlannedPrivate: plan.PlannedPrivate,
			Config: object(xy, arguments{"x": configured, "y": "new"}),
		}))
		next := start(t, old, replacing(thing(1, "x", "y"), "x"), false)
		o := next.refresh(instance{version: 1, state: argumentsOf(xy, applied.NewState), private: applied.Private})
		return proto6.ErrorText(next.plan(o, arguments{"x": "own", "y": "new"}).Diagnostics)
	}
	wantText(t, refusalAfter("own"), "state upgrader")
	wantEqual(t, "once the user has configured the new value", refusalAfter("rewritten"), "")
}

func TestNoRollbackIsAdvisedPastAHigherIdentityVersion(t *testing.T) {
	ported := replacing(xy, "x")
	ported.Identities = map[string]*tfprotov6.ResourceIdentitySchema{"t": identity(1, "key")}
	said := proto6.ErrorText(guardCase{old: replacing(xy), ported: ported, stored: arguments{"x": ""}}.plan(t).Diagnostics)
	wantText(t, said, "x: empty")
	wantEqual(t, "advises a rollback", strings.Contains(said, rollbackAdvice), false)
}
