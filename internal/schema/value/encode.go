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
		out.EncodeMapLen(len(v.Fields))
		for _, name := range slices.Sorted(maps.Keys(v.Fields)) {
			out.EncodeString(name)
			encode(out, s.field(name), v.Fields[name])
		}
	case v.Kind == Bool:
		out.EncodeBool(v.Text == "true")
	default:
		// Any other number may travel as its text.
		if whole, err := strconv.ParseInt(v.Text, 10, 64); err == nil && v.Kind == Number {
			out.EncodeInt(whole)
		} else {
			out.EncodeString(v.Text)
		}
	}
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
		for _, item := range v.Items {
			out = append(item.appendJSON(out), ',')
		}
		return append(bytes.TrimSuffix(out, []byte(",")), ']')
	case Keyed:
		out = append(out, '{')
		for _, name := range slices.Sorted(maps.Keys(v.Fields)) {
			out = append(Text(name).appendJSON(out), ':')
			out = append(v.Fields[name].appendJSON(out), ',')
		}
		return append(bytes.TrimSuffix(out, []byte(",")), '}')
	default:
		return append(out, "null"...)
	}
}
