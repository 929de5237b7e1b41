package mux

import (
	"context"
	"errors"
)

// A Call describes one call to a member.
type Call struct {
	// RPC is the method, such as "ApplyResourceChange". Interceptors see the
	// protocol 6 name under either protocol.
	RPC string
	// Kind and Name identify the type. Both are zero for a call that concerns
	// the whole provider, such as ConfigureProvider.
	Kind Kind
	Name string
	// Member names the member that receives the call.
	Member string
}

// An Interceptor runs around a call to a member, including the calls that the
// mux makes for itself. It must be safe for concurrent use.
//
// It calls next, with ctx or a context derived from it, and returns next's
// error, which is nil only if the call succeeded. For a stream, next returns
// when the stream ends. The member is called once, however often next is.
//
// To refuse a call, return an error without calling next. The user sees its
// text in a diagnostic, and state is left as it was. Once the member has
// answered, its answer stands: a later error or panic is only a warning,
// because failing a finished create would have the object destroyed. A stream
// does fail, since it may have been cut short.
type Interceptor func(ctx context.Context, call Call, next func(context.Context) error) error

// ErrReported is what next returns to an [Interceptor] when the member's
// response reports an error. It leaves out the member's text, which may hold
// configuration values.
var ErrReported = errors.New("the member reported an error")
