package tf6muxserver_test

import (
	"context"
	"errors"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/providermux/providermux/internal/testing/fake6"
	"github.com/providermux/providermux/internal/testing/rpctest"
	"github.com/providermux/providermux/mux"
)

func unimplemented(context.Context) error { return status.Error(codes.Unimplemented, "no such RPC") }

func TestMetadataAloneIsEnough(t *testing.T) {
	a, b := twoFakes()
	s := newMux(t, mux.Options{}, a, b)
	for _, rpc := range append([]string{"ValidateProviderConfig", "ConfigureProvider"}, routedRPCs...) {
		wantSuccess(t, rpctest.Call(t.Context(), s, rpc, "t_b"))
	}
	wantEqual(t, "metadata and schema calls", []int{b.Count("GetMetadata"), b.Count("GetProviderSchema")}, []int{1, 0})
}

func TestMemberWithPoorMetadata(t *testing.T) {
	for name, spoil := range map[string]func(*fake6.Server){
		"unimplemented": func(f *fake6.Server) { f.Before = on("GetMetadata", unimplemented) },
		"a Go error": func(f *fake6.Server) {
			f.Before = on("GetMetadata", func(context.Context) error { return errors.New("broken") })
		},
		"an error": func(f *fake6.Server) { f.On.GetMetadata = reporting("GetMetadata", failure("broken")).On.GetMetadata },
		"nil":      func(f *fake6.Server) { f.Silent = []string{"GetMetadata"} },
		"empty":    func(f *fake6.Server) { f.On.GetMetadata = fake6.New(nil).On.GetMetadata },
		"partial":  func(f *fake6.Server) { f.On.GetMetadata = fake6.New(fake6.Types{mux.Action: {"t_b"}}).On.GetMetadata },
	} {
		t.Run(name, func(t *testing.T) {
			a, b := twoFakes()
			spoil(b)
			s := newMux(t, mux.Options{}, a, b)
			wantSuccess(t, rpctest.Call(t.Context(), s, "ReadResource", "t_b"))
			for range 3 {
				wantReported(t, rpctest.Call(t.Context(), s, "ReadResource", "absent"), "Resource Not Implemented")
			}
			wantEqual(t, "schema calls", []int{a.Count("GetProviderSchema"), b.Count("GetProviderSchema")}, []int{1, 1})
			wantEqual(t, "metadata", must(s.GetMetadata(t.Context(), nil)).Resources, []tfprotov6.ResourceMetadata{{TypeName: "t_a"}, {TypeName: "t_b"}})
		})
	}
}

func TestUnimplementedHidesNothingOfTheOthers(t *testing.T) {
	for rpc, field := range map[string]string{
		"GetMetadata": "Resources[1].TypeName", "GetFunctions": "Functions[t_b]", "GetResourceIdentitySchemas": "IdentitySchemas[t_b]",
	} {
		a, b := twoFakes()
		a.Before, b.Identities = on(rpc, unimplemented), map[string]*tfprotov6.ResourceIdentitySchema{"t_b": {}}
		o := rpctest.Call(t.Context(), newMux(t, mux.Options{}, a, b), rpc, "")
		if wantSuccess(t, o); o.Fields[field] == "" {
			t.Errorf("%s lacks %s: %v", rpc, field, o.Fields)
		}
	}
}

func TestFunctionsThatAppearLater(t *testing.T) {
	a, b := twoFakes()
	s := newMux(t, mux.Options{}, a, b)
	wantReported(t, rpctest.Call(t.Context(), s, "CallFunction", "late"), "Function Not Implemented")
	b.On.GetFunctions = fake6.New(fake6.Types{mux.Function: {"late"}}).On.GetFunctions
	wantSuccess(t, rpctest.Call(t.Context(), s, "CallFunction", "late"))
	wantSuccess(t, rpctest.Call(t.Context(), s, "GetProviderSchema", ""))
	wantSuccess(t, rpctest.Call(t.Context(), s, "CallFunction", "late"))
	wantEqual(t, "GetFunctions calls", b.Count("GetFunctions"), 2)
}

func TestContestedNameIsNeverRouted(t *testing.T) {
	eachRPC(t, allRPCs, func(t *testing.T, first string) {
		a, b := fake6.New(rpctest.Types("t")), fake6.New(rpctest.Types("t"))
		b.Types[mux.Resource] = []string{"t", "own"}
		a.On.GetMetadata = fake6.New(nil).On.GetMetadata // only its schema tells
		s := newMux(t, mux.Options{}, a, b)
		rpctest.Call(t.Context(), s, first, "t")

		for _, rpc := range append([]string{"GetProviderSchema", "GetMetadata", "GetFunctions"}, routedRPCs...) {
			wantReported(t, rpctest.Call(t.Context(), s, rpc, "t"), "Invalid Provider Server Combination", `in both "a" and "b"`, "mux.Options.Migrations")
		}
		for _, call := range append(a.Calls(), b.Calls()...) {
			if rpctest.KindOf(call.RPC) != 0 {
				t.Errorf("%s was routed", call.RPC)
			}
		}
		wantSuccess(t, rpctest.Call(t.Context(), s, "ReadResource", "own"))
	})
}

func TestFailedDiscoveryIsTriedAgain(t *testing.T) {
	a, b := twoFakes()
	s := newMux(t, mux.Options{}, a, b)
	healthy := b.On

	b.Before = func(context.Context, fake6.Call) error { return errors.New("not yet") }
	wantReported(t, rpctest.Call(t.Context(), s, "ReadResource", "t_a"), `GetProviderSchema in "b"`, "not yet")
	b.Before, b.On.GetMetadata, b.On.GetProviderSchema = nil, nil, reporting("GetProviderSchema", failure("still not")).On.GetProviderSchema
	wantReported(t, rpctest.Call(t.Context(), s, "ConfigureProvider", ""), `GetProviderSchema in "b"`, "still not")
	b.On = healthy
	wantSuccess(t, rpctest.Call(t.Context(), s, "ReadResource", "t_b"))
	wantEqual(t, "metadata calls to the healthy member", a.Count("GetMetadata"), 1)
}

func TestValidateTriesWhatLaterProcessesRelyOn(t *testing.T) {
	a, b := twoFakes()
	b.Silent = []string{"GetMetadata"}
	err := newMux(t, mux.Options{}, a, b).Validate(t.Context())
	wantError(t, err, `GetMetadata in "b" returned no response`, "whole schema instead")
	var finding *mux.Finding
	wantEqual(t, "a warning", errors.As(err, &finding) && finding.Severity == mux.SeverityWarning, true)
}

func TestPanicInDiscoveryIsPermanent(t *testing.T) {
	eachRPC(t, []string{"GetMetadata", "GetProviderSchema"}, func(t *testing.T, first string) {
		a, b := twoFakes()
		b.Before = on(first, explode)
		s := newMux(t, mux.Options{}, a, b)
		wantReported(t, rpctest.Call(t.Context(), s, first, ""), "kaboom")
		b.Before = nil
		for _, rpc := range []string{"ReadResource", "GetProviderSchema", "GetMetadata", "ConfigureProvider"} {
			wantReported(t, rpctest.Call(t.Context(), s, rpc, "t_b"), "kaboom")
		}
		wantEqual(t, "calls", len(b.Calls()), 1)
	})
}

func TestCallersOfDiscoveryAreIndependent(t *testing.T) {
	for name, honoursContext := range map[string]bool{"member honours its context": true, "member ignores its context": false} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				a, b := twoFakes()
				b.Before = on("GetMetadata", func(ctx context.Context) error {
					if !honoursContext {
						ctx = context.WithoutCancel(ctx)
					}
					select {
					case <-ctx.Done():
					case <-time.After(time.Minute):
					}
					return ctx.Err()
				})
				s, start := newMux(t, mux.Options{}, a, b), time.Now()

				var callers sync.WaitGroup
				for _, patience := range []time.Duration{2 * time.Second, time.Second, time.Hour} { // the first leads
					callers.Go(func() {
						ctx, cancel := context.WithTimeout(t.Context(), patience)
						defer cancel()
						o := rpctest.Call(ctx, s, "ReadResource", "t_b")
						if patience == time.Hour {
							wantEqual(t, "the patient caller's failure", o.Failure(), "")
							return
						}
						wantText(t, o.Failure(), "deadline exceeded")
						wantEqual(t, "wait", time.Since(start), patience)
					})
					synctest.Wait()
				}
				callers.Wait()
			})
		})
	}
}

func TestSlowBroadcastDoesNotBlockAKnownRoute(t *testing.T) {
	eachRPC(t, broadcastRPCs, func(t *testing.T, rpc string) {
		synctest.Test(t, func(t *testing.T) {
			a, b := twoFakes()
			s := newMux(t, mux.Options{}, a, b)
			wantSuccess(t, rpctest.Call(t.Context(), s, "ReadResource", "t_b"))

			release := make(chan struct{})
			defer close(release)
			b.Before = on(rpc, func(context.Context) error { <-release; return nil })
			go rpctest.Call(t.Context(), s, rpc, "")
			synctest.Wait()
			wantSuccess(t, rpctest.Call(t.Context(), s, "ReadResource", "t_b")) // would deadlock
		})
	})
}
