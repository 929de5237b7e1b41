package shadow_test

import (
	"strings"
	"testing"

	"github.com/providermux/providermux/internal/migrate"
	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/neutral"
	"github.com/providermux/providermux/internal/schema/value"
	"github.com/providermux/providermux/internal/testing/fakepair"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest/internal/shadow"
)

// A cli makes the calls of an acceptance test to the old implementation, under a recorder.
type cli struct {
	*testing.T
	recorder *shadow.Recorder
	old      dryrun.Runner
	send     func(neutral.Request) neutral.Answer
}

func newCLI(t *testing.T, history *shadow.History, kind mux.Kind, old, port fakepair.Script) cli {
	t.Helper()
	members, key := fakepair.New(t, kind, old, port)
	serving := members.Of(members.Migration(key).Old, key)
	c := cli{T: t, recorder: shadow.NewRecorder(history)}
	hook := c.recorder.Hook(members, nil)
	c.send = func(req neutral.Request) (answer neutral.Answer) {
		hook.Handle(t.Context(), serving, req, func([]byte) neutral.Answer {
			answer = serving.Send(t.Context(), req)
			return answer
		})
		return answer
	}
	var err error
	c.old, err = dryrun.New(t.Context(), serving, neutral.Client{})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// call returns the state in the answer, which is null after a failure.
func (c cli) call(step neutral.Step, prior, config value.Value) value.Value {
	shape := c.old.Shape
	prior = shape.State(prior)
	config = shape.Config(config)
	req := neutral.Request{Step: step, ImportID: "i", Stored: neutral.Stored{JSON: prior.JSON()}, Prior: shape.Encode(prior)}
	if !config.IsNull() {
		req.Config = shape.Encode(config)
	}
	req.Proposed = shape.Encode(shape.Propose(prior, config))
	object, _ := dryrun.ObjectIn(c.send(req))
	return object.State
}

var null value.Value

// apply refreshes, plans and applies, and returns the new state.
func (c cli) apply(state, config value.Value) value.Value {
	if !state.IsNull() {
		state = c.call(neutral.Read, c.call(neutral.Upgrade, state, null), null)
	}
	if !config.IsNull() {
		c.call(neutral.Validate, null, config)
	}
	c.call(neutral.Plan, state, config)
	return c.call(neutral.Apply, state, config)
}

// life creates an object, plans it again, edits it, imports it and destroys it.
func (c cli) life() {
	config := fakepair.Value(`{"name":"n","text":"a","secret":"hunter2","rule":[{"port":1,"note":"x"}]}`)
	state := c.apply(null, config).With("id", value.Text("i"))
	state = c.apply(state, config)
	state = c.apply(state, config.With("text", value.Text("b")))
	c.call(neutral.Read, c.call(neutral.Import, null, null), null)
	c.apply(state, null)
}

// finish gives the Accept entry of each finding, after "note" if it is one.
func (c cli) finish() string {
	c.Helper()
	findings := c.recorder.Finish(c.Name())
	if strings.Contains(strings.ToLower(findings.Error()), "hunter") {
		c.Errorf("a sensitive value shows:\n%s", findings)
	}
	var entries []string
	for _, f := range findings {
		entry := migrate.AcceptEntry(f.Code, f.Path)
		if f.Severity == mux.SeverityNote {
			entry = "note " + entry
		}
		entries = append(entries, entry)
	}
	return strings.Join(entries, ", ")
}

// on returns a script for one step.
func on(step neutral.Step, script fakepair.Script) fakepair.Script {
	return func(call *fakepair.Call) {
		if call.Step == step {
			script(call)
		}
	}
}

func failing(call *fakepair.Call) { call.Error = "No" }

// storing returns a script that puts a value in every state.
func storing(name, json string) fakepair.Script {
	return func(call *fakepair.Call) {
		if !call.State.IsNull() {
			call.State = call.State.With(name, fakepair.Value(json))
		}
	}
}

// rejecting returns a script that fails for one value of an argument, and quotes the secret.
func rejecting(name, json string) fakepair.Script {
	return func(call *fakepair.Call) {
		rejected := fakepair.Value(json)
		got := call.Config.Fields[name]
		if !call.Config.IsNull() && got.Kind == rejected.Kind && got.Text == rejected.Text {
			call.Error = "No: " + call.Config.Fields["secret"].Text
		}
	}
}
