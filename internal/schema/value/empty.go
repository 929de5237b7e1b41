package value

// There are three ways in which a value can be nothing. An unknown value is none of them.
//
//	                          IsNull  Empty  Blank
//	null                      yes     yes    yes
//	"", [], {}, {a = null}    no      yes    yes
//	0, false                  no      yes    no
//	[""], [{}], {a = ""}      no      no     yes
//
// Ask IsNull for what the CLI sees, Empty for what SDKv2 sees, and Blank for whether there
// is any data to lose or to leak. Absent is IsNull for a value that is still encoded.

import (
	"bytes"

	"github.com/vmihailenco/msgpack/v5/msgpcode"
)

// IsNull reports whether v is null.
func (v Value) IsNull() bool { return v.Kind == Null }

// Empty reports whether SDKv2 cannot tell v from an unset argument.
//
// Null, "", 0, false, [] and {a = null} are empty. [""] and {a = ""} are not.
func (v Value) Empty() bool {
	switch v.Kind {
	case Unknown:
		return false
	case String:
		return v.Text == ""
	case Number:
		return v.Text == "0"
	case Bool:
		return v.Text == "false"
	case Sequence:
		return len(v.Items) == 0
	case Keyed:
		for _, field := range v.Fields {
			if !field.IsNull() {
				return false
			}
		}
	case Null:
	}
	return true
}

// Blank reports whether v holds no data, at any depth.
//
// Null, "" and [{a = ""}] are blank. 0 and false are not.
func (v Value) Blank() bool {
	return v.all(func(part Value) bool { return part.Kind != Unknown && part.Text == "" })
}

// Absent reports whether a value is missing or null, without decoding it.
func Absent(encoded *Encoded) bool {
	if encoded == nil {
		return true
	}
	if encoded.JSON != nil {
		return string(bytes.TrimSpace(encoded.JSON)) == "null"
	}
	return len(encoded.MsgPack) == 1 && encoded.MsgPack[0] == msgpcode.Nil
}
