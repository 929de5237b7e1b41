// Package rpctest calls any RPC of either protocol by reflection, so that a test
// written once covers all of them, those added later too.
package rpctest

import (
	"context"
	"reflect"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/testing/fake6"
	"github.com/providermux/providermux/mux"
)

// A Server is a provider server of either protocol.
type Server = any

// Kinds lists every kind.
var Kinds = []mux.Kind{
	mux.Resource, mux.DataSource, mux.EphemeralResource, mux.ListResource, mux.Function, mux.Action, mux.StateStore,
}

// Types returns one type of every kind, all with the same name.
func Types(name string) map[mux.Kind][]string {
	types := map[mux.Kind][]string{}
	for _, kind := range Kinds {
		types[kind] = []string{name}
	}
	return types
}

// RPCs returns the names of a server's RPCs, sorted.
func RPCs(server Server) (names []string) {
	typ := reflect.TypeOf(server)
	for i := range typ.NumMethod() {
		// An RPC takes its receiver, a context and a request, and returns a response and an error.
		method := typ.Method(i)
		if method.Type.NumIn() == 3 && method.Type.NumOut() == 2 {
			names = append(names, method.Name)
		}
	}
	return names
}

// kindsByWord tells an RPC's kind from a word in its name. The first match counts, since
// ValidateListResourceConfig has both List and Resource.
var kindsByWord = []struct {
	word string
	kind mux.Kind // zero for a broadcast
}{
	{word: "Provider"},
	{word: "GetMetadata"},
	{word: "GetFunctions"},
	{word: "IdentitySchemas"},
	{word: "Data", kind: mux.DataSource},
	{word: "Ephemeral", kind: mux.EphemeralResource},
	{word: "List", kind: mux.ListResource},
	{word: "Function", kind: mux.Function},
	{word: "Action", kind: mux.Action},
	{word: "Resource", kind: mux.Resource},
}

// KindOf returns the kind by which an RPC is routed, or zero for a broadcast.
func KindOf(rpc string) mux.Kind {
	for _, rule := range kindsByWord {
		if strings.Contains(rpc, rule.word) {
			return rule.kind
		}
	}
	return mux.StateStore
}

// NewRequest returns a request that names a type and has nothing else.
func NewRequest(server Server, rpc, name string) reflect.Value {
	method := reflect.ValueOf(server).MethodByName(rpc)
	req := reflect.New(method.Type().In(1).Elem())
	Aim(req, name)
	return req
}

// Aim makes a request name a type.
func Aim(req reflect.Value, name string) {
	if field, ok := fake6.KeyField(req); ok {
		field.SetString(name)
	}
	if stream, ok := req.Interface().(*tfprotov6.WriteStateBytesStream); ok {
		stream.Chunks = func(yield func(*tfprotov6.WriteStateBytesChunk, []*tfprotov6.Diagnostic) bool) {
			yield(&tfprotov6.WriteStateBytesChunk{Meta: &tfprotov6.WriteStateChunkMeta{TypeName: name}}, nil)
		}
	}
}

// An Outcome is what came of a call.
type Outcome struct {
	Resp reflect.Value
	Err  error
	// Fields is the response as Flatten gives it, a stream's items included.
	Fields map[string]string
	// Errors and Warnings are what it reports, in whichever way the RPC does.
	Errors, Warnings []string
}

// Failure returns all that the call says about failing, or "" if it succeeded.
func (o Outcome) Failure() string {
	if o.Err != nil {
		return o.Err.Error()
	}
	return strings.Join(o.Errors, "\n")
}

// Call makes an RPC about the named type.
func Call(ctx context.Context, server Server, rpc, name string) Outcome {
	return Send(ctx, server, rpc, NewRequest(server, rpc, name))
}

// Send makes an RPC, and reads its stream if it has one.
func Send(ctx context.Context, server Server, rpc string, req reflect.Value) Outcome {
	method := reflect.ValueOf(server).MethodByName(rpc)
	results := method.Call([]reflect.Value{reflect.ValueOf(ctx), req})
	o := Outcome{Resp: results[0], Fields: map[string]string{}}
	o.Err, _ = results[1].Interface().(error)
	f := flattener{fields: o.Fields, onStruct: o.recordProblem}
	f.walk("", o.Resp)
	return o
}

// recordProblem adds what a struct in the response reports, if it is of a type that reports anything.
func (o *Outcome) recordProblem(v reflect.Value) {
	switch v.Type().Name() {
	case "Diagnostic":
		text := v.FieldByName("Summary").String() + ": " + v.FieldByName("Detail").String()
		if v.FieldByName("Severity").Int() == int64(tfprotov6.DiagnosticSeverityWarning) {
			o.Warnings = append(o.Warnings, text)
		} else {
			o.Errors = append(o.Errors, text)
		}
	case "FunctionError":
		o.Errors = append(o.Errors, v.FieldByName("Text").String())
	case "StopProviderResponse":
		if text := v.FieldByName("Error").String(); text != "" {
			o.Errors = append(o.Errors, text)
		}
	}
}

// Script sets one of a fake's handlers. Answer is given the request and an empty
// response, and returns the response.
func Script[Handlers any](handlers *Handlers, rpc string, answer func(req, resp reflect.Value) reflect.Value) {
	handler := reflect.ValueOf(handlers).Elem().FieldByName(rpc)
	handler.Set(reflect.MakeFunc(handler.Type(), func(args []reflect.Value) []reflect.Value {
		empty := reflect.New(handler.Type().Out(0).Elem())
		noError := reflect.Zero(handler.Type().Out(1))
		return []reflect.Value{answer(args[1], empty), noError}
	}))
}
