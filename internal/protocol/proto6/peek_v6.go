package proto6

import (
	"iter"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// Peeked is a single-use stream of chunks whose first has been looked at.
type Peeked struct {
	First       *tfprotov6.WriteStateBytesChunk
	Diagnostics []*tfprotov6.Diagnostic

	mu       sync.Mutex // a member may read on a goroutine that outlives the call
	replayed bool
	next     func() (*tfprotov6.WriteStateBytesChunk, []*tfprotov6.Diagnostic, bool)
	stop     func()
}

// Peek reads the first chunk.
func Peek(chunks iter.Seq2[*tfprotov6.WriteStateBytesChunk, []*tfprotov6.Diagnostic]) *Peeked {
	p := &Peeked{}
	p.next, p.stop = iter.Pull2(chunks)
	p.First, p.Diagnostics, _ = p.next()
	return p
}

// All yields every chunk, the first included.
func (p *Peeked) All(yield func(*tfprotov6.WriteStateBytesChunk, []*tfprotov6.Diagnostic) bool) {
	for {
		chunk, diagnostics, ok := p.read()
		if !ok {
			return
		}
		if !yield(chunk, diagnostics) {
			return
		}
	}
}

func (p *Peeked) read() (*tfprotov6.WriteStateBytesChunk, []*tfprotov6.Diagnostic, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.replayed {
		p.replayed = true
		return p.First, p.Diagnostics, true
	}
	return p.next()
}

// Close ends the stream. It does not wait for a read in progress, which may need the call to end first.
func (p *Peeked) Close() {
	idle := p.mu.TryLock()
	if idle {
		defer p.mu.Unlock()
		p.stop()
		return
	}
	go func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.stop()
	}()
}
