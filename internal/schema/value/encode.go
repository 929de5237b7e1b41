package value

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	"github.com/vmihailenco/msgpack/v5"
)

// Encode returns v in msgpack, the one encoding that SDKv2 reads. It must have been
// fitted to s. Sets are in the order in which the CLI would send them.
func (s *Shape) Encode(v Value) *Encoded {
	var out bytes.Buffer
	encode(msgpack.NewEncoder(&out), s, v)
	return &Encoded{MsgPack: out.Bytes()}
}

//nolint:errcheck // a bytes.Buffer cannot fail
func encode(out *msgpack.Encoder, s *Shape, v Value) {
	switch {
	case v.Kind == Null:
		out.EncodeNil()
	case v.Kind == Unknown:
		// An unknown value is the extension 0, with one byte that means nothing.
		out.EncodeExtHeader(0, 1)
		out.EncodeInt(0)
	case s.Is(DynamicType):
		out.EncodeArrayLen(2)
		out.EncodeBytes(v.Fields[dynamicType].JSON())
		encode(out, nil, v.Fields[dynamicValue])
	case v.Kind == Sequence:
		if s.Is(SetType) {
			v.Items = s.Element.inSetOrder(v.Items)
		}
		out.EncodeArrayLen(len(v.Items))
		for i, item := range v.Items {
			encode(out, s.item(i), item)
		}
	case v.Kind == Keyed:
		names := s.fieldNames(v)
		out.EncodeMapLen(len(names))
		for _, name := range names {
			out.EncodeString(name)
			encode(out, s.field(name), v.Fields[name])
		}
	case v.Kind == Bool:
		out.EncodeBool(v.Text == "true")
	case v.Kind == Number:
		// A number that is no int64 may travel as its text.
		if whole, err := strconv.ParseInt(v.Text, 10, 64); err == nil {
			out.EncodeInt(whole)
		} else {
			out.EncodeString(v.Text)
		}
	default:
		out.EncodeString(v.Text)
	}
}

// fieldNames returns the sorted names of an object's attributes, or the sorted keys of a map.
func (s *Shape) fieldNames(v Value) []string {
	if s.Is(ObjectType) {
		return s.names
	}
	return slices.Sorted(maps.Keys(v.Fields))
}

// JSON returns v as a state file holds it. That has no unknown values, which become null.
func (v Value) JSON() []byte { return v.appendJSON(nil) }

func (v Value) appendJSON(out []byte) []byte {
	switch v.Kind {
	case String:
		quoted, _ := json.Marshal(v.Text) // a string cannot fail
		return append(out, quoted...)
	case Number, Bool:
		return append(out, v.Text...)
	case Sequence:
		out = append(out, '[')
		for i, item := range v.Items {
			if i > 0 {
				out = append(out, ',')
			}
			out = item.appendJSON(out)
		}
		return append(out, ']')
	case Keyed:
		out = append(out, '{')
		for i, name := range slices.Sorted(maps.Keys(v.Fields)) {
			if i > 0 {
				out = append(out, ',')
			}
			out = Text(name).appendJSON(out)
			out = append(out, ':')
			out = v.Fields[name].appendJSON(out)
		}
		return append(out, '}')
	default:
		return append(out, "null"...)
	}
}
