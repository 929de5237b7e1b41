// Package private is the one thing that the mux stores: a record in the private data of
// a resource that migrates or was renamed. docs/stored-format.md describes it.
//
// The record is one more key in the member's own JSON object, with JSON in base64 as its
// value. Both SDKs carry such a key along without reading it, so a release that knows
// nothing of the record is not harmed by it.
package private

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"strings"
)

// The framework keeps keys that start with a dot away from provider code.
const recordKey = ".providermux"

// version changes only if an earlier release would misread a record. A new field does not.
const version = 1

// ErrUnreadable is the error for a record that is damaged, or from a later release.
var ErrUnreadable = errors.New("the mux's record in its private data is damaged, or comes from a newer release of the provider")

// Data is a resource's private data, taken apart.
type Data struct {
	Own []byte // what the member sees
	Record
}

// A Record is what the mux remembers about one object. It holds no attribute's value. In a
// state it changes only together with the attributes or the serving member, since the CLI
// takes any other change for drift.
type Record struct {
	// Kept holds, by member, the private data of the implementation that is not serving.
	Kept map[string][]byte `json:"kept,omitempty"`
	// Holds says where the state had values when the port last wrote it.
	Holds Checksums `json:"holds,omitempty"`
	// Rewrites say what the port's upgraders and its Read have changed.
	Rewrites Rewrites `json:"rewrites,omitempty"`
	// RenamedFrom is the type from which the object was moved, until its next apply.
	RenamedFrom string `json:"renamed_from,omitempty"`

	// PlannedBy, in a plan, is the member that made it.
	PlannedBy string `json:"planned_by,omitempty"`
	// Refusal, in a plan, is what to say if the CLI goes on to plan a replacement.
	Refusal string `json:"refusal,omitempty"`
}

type stored struct {
	Version int `json:"version"`
	Record
	// Wrapped holds private data that is no JSON object. Only a plan may have it.
	Wrapped []byte `json:"wrapped,omitempty"`
}

// MayHaveRecord is a quick test that spares nearly all private data from being parsed.
func MayHaveRecord(raw []byte) bool { return bytes.Contains(raw, []byte(`"`+recordKey+`"`)) }

// Open takes private data apart.
func Open(raw []byte) (Data, error) {
	fields, _ := object(raw)
	if fields[recordKey] == nil {
		return Data{Own: raw}, nil
	}
	var text []byte
	var record stored
	err := json.Unmarshal(fields[recordKey], &text)
	if err == nil {
		err = json.Unmarshal(text, &record)
	}
	if err != nil || record.Version != version {
		return Data{}, ErrUnreadable
	}

	delete(fields, recordKey)
	if len(fields) == 0 {
		return Data{Own: record.Wrapped, Record: record.Record}, nil
	}
	return Data{Own: marshal(fields), Record: record.Record}, nil
}

// Bytes puts private data together again. Data in a format of the member's own goes
// into the state without a record, since a release without the mux could not unwrap it.
func (d Data) Bytes() []byte {
	if reflect.ValueOf(d.Record).IsZero() {
		return d.Own
	}
	record := stored{Version: version, Record: d.Record}
	fields, isObject := object(d.Own)
	if !isObject {
		if d.PlannedBy == "" {
			return d.Own
		}
		record.Wrapped = d.Own
	}
	if fields == nil {
		fields = map[string]json.RawMessage{}
	}
	fields[recordKey] = marshal(marshal(record))
	return marshal(fields)
}

// Unplanned returns the private data of a plan as it may be stored: without what is meant
// for the apply alone. SDKv2 carries configured values there that it stores only as digests.
func Unplanned(planned []byte) []byte {
	const sdkv2Values = "_new_extra_shim"
	d, err := Open(planned)
	if err != nil {
		return planned
	}
	if fields, _ := object(d.Own); fields[sdkv2Values] != nil {
		delete(fields, sdkv2Values)
		d.Own = marshal(fields)
	}
	d.EndPlan()
	return d.Bytes()
}

// EndPlan clears the fields that only a plan has.
func (r *Record) EndPlan() {
	r.PlannedBy = ""
	r.Refusal = ""
}

// HandTo makes Own the data of the serving member, and keeps that of the other. The
// other is "" if the type does not migrate.
func (d *Data) HandTo(serving, other string) {
	othersData := d.Kept[other]
	if d.Kept[serving] != nil { // the other one served last
		othersData = d.Own
		d.Own = d.Kept[serving]
	}
	d.Kept = nil
	d.keep(other, othersData)
}

// Answered replaces Own by what the serving member made of it. If the member threw it
// all away, as each SDK does with the other's, it is kept for the other member.
func (d *Data) Answered(own []byte, other string) {
	if d.Kept == nil && discarded(d.Own, own) {
		d.keep(other, d.Own)
	}
	d.Own = own
}

func (d *Data) keep(member string, data []byte) {
	fields, isObject := object(data)
	isEmpty := isObject && len(fields) == 0
	if member != "" && !isEmpty {
		d.Kept = map[string][]byte{member: data}
	}
}

// discarded reports whether a member kept nothing of the private data that it was given.
// It did not if {"a":1,"b":2} became {"a":3}, and did if that became {"c":3}.
func discarded(given, answered []byte) (discarded bool) {
	before, wasObject := object(given)
	after, isObject := object(answered)
	if !wasObject {
		return isObject
	}
	for key := range before {
		if after[key] != nil {
			return false
		}
		// The SDKs' own markers, which start with a dot, are meant to go.
		discarded = discarded || !strings.HasPrefix(key, ".")
	}
	return discarded
}

// object takes no data, and SDKv2's "null", as an empty object.
func object(raw []byte) (fields map[string]json.RawMessage, ok bool) {
	if len(raw) > 0 && json.Unmarshal(raw, &fields) != nil {
		return nil, false
	}
	return fields, true
}

func marshal[T stored | []byte | map[string]json.RawMessage](v T) []byte {
	text, _ := json.Marshal(v) // none of these types can fail
	return text
}
