package tf6muxserver_test

import (
	"context"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/protocol/proto6"
	"github.com/providermux/providermux/internal/testing/fake6"
	"github.com/providermux/providermux/mux"
)

func TestRollbackThatWouldDropAValue(t *testing.T) {
	old, ported := replacing(xy), replacing(xyz)
	o := start(t, old, ported, false).apply(instance{}, arguments{"x": "1", "z": "secret"})

	r := start(t, old, ported, true)
	loaded, _ := r.upgrade(o)
	_, reading := r.read(loaded)
	whole := &tfprotov6.UpgradeResourceStateRequest{TypeName: "t", RawState: &tfprotov6.RawState{JSON: []byte(`{"z": "secret"}`)}}
	for call, said := range map[string]string{
		"a read":                      reading,
		"a plan without a refresh":    proto6.ErrorText(r.plan(loaded, arguments{"x": "1"}).Diagnostics),
		"an upgrade that is sent all": proto6.ErrorText(must(r.server.UpgradeResourceState(t.Context(), whole)).Diagnostics),
	} {
		wantText(t, call+": "+said, "Rollback Would Lose Data", "nothing has changed. z Take t out")
		wantEqual(t, "shows a value", strings.Contains(said, "secret"), false)
	}

	_, reading = r.read(start(t, old, ported, false).refresh(instance{state: arguments{"z": "from a read"}, private: []byte(`{"own":"e30="}`)}))
	wantText(t, reading, "Rollback Would Lose Data")

	start(t, old, ported, true, "z").refresh(o)
	start(t, old, ported, true).refresh(start(t, old, ported, false).apply(o, arguments{"x": "1"}))
}

func TestPlanIsAppliedOnlyByItsMaker(t *testing.T) {
	for _, rolledBack := range []bool{false, true} {
		for _, private := range []string{"", `{"own": "e30="}`, "opaque"} {
			old, ported := replacing(xy), replacing(xy)
			plan := start(t, old, ported, rolledBack).plan(instance{private: []byte(private)}, nil)
			remove := &tfprotov6.ApplyResourceChangeRequest{TypeName: "t", PriorState: object(xy, nil), PlannedState: null, PlannedPrivate: plan.PlannedPrivate}

			resp := must(start(t, old, ported, !rolledBack).server.ApplyResourceChange(t.Context(), remove))
			wantText(t, proto6.ErrorText(resp.Diagnostics), "Plan Made by Another Implementation")
			wantEqual(t, "deletes", old.Count("ApplyResourceChange")+ported.Count("ApplyResourceChange"), 0)

			resp = must(start(t, old, ported, rolledBack).server.ApplyResourceChange(t.Context(), remove))
			wantEqual(t, "what the member saw", string(resp.Private), strings.ReplaceAll(private, " ", ""))
		}
	}
}

// jealous returns a member that throws away private data other than its own, and tells
// what it was given.
func jealous(own string, given *string) *fake6.Server {
	return planning(replacing(xy), func(req *planRequest, resp *planResponse) {
		*given, resp.PlannedPrivate = string(req.PriorPrivate), []byte(own)
	})
}

func TestEachImplementationKeepsItsPrivateData(t *testing.T) {
	const oldData, newData = `{"timeout":3}`, `{"etag":"IjEi"}`
	var given string
	old, ported := jealous(oldData, &given), jealous(newData, &given)

	o := start(t, old, ported, false).apply(instance{state: arguments{}, private: []byte(oldData)}, arguments{"x": "1"})
	for range 2 {
		o = start(t, old, ported, true).apply(o, arguments{"x": "2"})
		wantEqual(t, "given to the old one", given, oldData)
		o = start(t, old, ported, false).apply(o, arguments{"x": "3"})
		wantEqual(t, "given to the port", given, newData)
	}

	// A release that has dropped the migration takes the record out.
	o = start(t, old, ported, true).apply(o, arguments{"x": "4"})
	o = run{t, newMux(t, mux.Options{}, fake6.New(nil), ported), xy}.refresh(o)
	wantEqual(t, "private data", string(o.private), newData)
}

func TestPrivateDataThatAReadDiscardsIsKeptUntilTheObjectIsReplaced(t *testing.T) {
	const oldData = `{"timeout":3}`
	old, ported := replacing(xy), replacing(xy)
	ported.On.ReadResource = func(_ context.Context, req *readRequest) (*readResponse, error) {
		return &readResponse{NewState: req.CurrentState}, nil
	}
	o := start(t, old, ported, false).refresh(instance{state: arguments{}, private: []byte(oldData)})
	wantEqual(t, "after a rollback", string(start(t, old, ported, true).refresh(o).private), oldData)

	successor := start(t, old, ported, false).apply(instance{private: o.private}, nil)
	wantEqual(t, "of its successor", string(start(t, old, ported, true).refresh(successor).private), "")
}

func TestRecordFromALaterReleaseIsNotOverwritten(t *testing.T) {
	ported := replacing(xy)
	_, said := start(t, replacing(xy), ported, false).read(instance{name: "t", private: []byte(`{".providermux": "eyJ2ZXJzaW9uIjoyfQ=="}`)})
	wantText(t, said, "newer release")
	wantEqual(t, "reads", ported.Count("ReadResource"), 0)
}
