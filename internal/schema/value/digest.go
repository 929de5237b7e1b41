package value

import (
	"hash/maphash"

	"golang.org/x/text/unicode/norm"
)

// Digests let sets be compared in linear time. They last as long as the process.
var seed = maphash.MakeSeed()

func mix(a, b uint64) uint64 { return maphash.Comparable(seed, [2]uint64{a, b}) }

// digestOfText is the same for a number and its text, since either may travel as the
// other, and for all spellings of a string, since the CLI normalises them.
func digestOfText(text string) uint64 { return maphash.String(seed, norm.NFC.String(text)) }

// Digest is the same for equal values. A nil shape takes every sequence as a list,
// and a null entry as no entry.
func (s *Shape) Digest(v Value) uint64 {
	var digest uint64
	switch v.Kind {
	case Null, Unknown:
	case Sequence:
		for i, item := range v.Items {
			part := s.item(i).Digest(item)
			if s.Is(SetType) {
				digest += part // a sum is the same in any order
			} else {
				digest = mix(digest, part)
			}
		}
	case Keyed:
		for name, field := range v.Fields {
			if !field.IsNull() || s.Is(MapType) {
				digest += mix(digestOfText(name), s.field(name).Digest(field))
			}
		}
	default:
		return digestOfText(v.Text)
	}
	return mix(uint64(v.Kind), digest)
}

// Equal reports whether two values of that shape are the same. Unknown equals unknown.
func (s *Shape) Equal(a, b Value) bool { return s.Digest(a) == s.Digest(b) }

// Fingerprint recognises a value after the CLI has encoded it afresh, which reorders
// sets and turns null blocks into empty ones. So it ignores order, and parts without data.
func Fingerprint(v Value) uint64 {
	if v.Text != "" {
		return digestOfText(v.Text)
	}
	var fingerprint uint64
	for _, item := range v.Items {
		if part := Fingerprint(item); part != 0 {
			fingerprint += mix(0, part)
		}
	}
	for name, field := range v.Fields {
		if part := Fingerprint(field); part != 0 {
			fingerprint += mix(digestOfText(name), part)
		}
	}
	return fingerprint
}
