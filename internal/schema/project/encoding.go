package project

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"

	"github.com/providermux/providermux/internal/schema/value"
)

// An encoding takes one level of a collection apart, and puts it together again,
// without decoding the entries.
type encoding interface {
	// isNullOrUnknown reports whether a value has no entries to take apart.
	isNullOrUnknown(raw []byte) bool
	split(raw []byte, l layout) ([]entry, error)
	join(entries []entry, l layout) ([]byte, error)
	// unwrap takes apart a value that travels with its type, and wrap puts it together.
	unwrap(raw []byte) (typ, content []byte, wrapped bool)
	wrap(typ, content []byte) ([]byte, error)
	encoded(raw []byte) *value.Encoded
}

// A layout says how the entries of a collection are told apart.
type layout int

const (
	byPosition layout = iota // a list, a set or a tuple
	byKey                    // an object or a map
)

// An entry is one part of a collection, still encoded. Its key is empty unless the layout is byKey.
type entry struct {
	key string
	raw []byte
}

type msgpackEncoding struct{}

func (msgpackEncoding) encoded(raw []byte) *value.Encoded { return &value.Encoded{MsgPack: raw} }

func (msgpackEncoding) isNullOrUnknown(raw []byte) bool {
	if len(raw) == 0 {
		return false
	}
	return raw[0] == msgpcode.Nil || msgpcode.IsExt(raw[0])
}

func (msgpackEncoding) split(raw []byte, l layout) ([]entry, error) {
	reader := bytes.NewReader(raw)
	decoder := msgpack.NewDecoder(reader) // reads no further than it must from an io.ByteScanner
	length := decoder.DecodeArrayLen
	if l == byKey {
		length = decoder.DecodeMapLen
	}
	count, err := length()
	if err != nil {
		return nil, err
	}

	// The count comes from the input, so it alone must not size an allocation.
	entries := make([]entry, 0, min(max(count, 0), len(raw)))
	for range count {
		var key string
		if l == byKey {
			key, err = decoder.DecodeString()
			if err != nil {
				return nil, err
			}
		}
		start := len(raw) - reader.Len()
		if err := decoder.Skip(); err != nil {
			return nil, err
		}
		end := len(raw) - reader.Len()
		entries = append(entries, entry{key: key, raw: raw[start:end]})
	}
	return entries, nil
}

func (msgpackEncoding) join(entries []entry, l layout) ([]byte, error) {
	var out bytes.Buffer
	encoder := msgpack.NewEncoder(&out)
	length := encoder.EncodeArrayLen
	if l == byKey {
		length = encoder.EncodeMapLen
	}
	err := length(len(entries))
	for _, e := range entries {
		if l == byKey {
			err = errors.Join(err, encoder.EncodeString(e.key))
		}
		out.Write(e.raw)
	}
	return out.Bytes(), err
}

func (m msgpackEncoding) unwrap(raw []byte) (typ, content []byte, wrapped bool) {
	// A wrapped value is a pair whose first part is binary, which no block is.
	parts, _ := m.split(raw, byPosition)
	if len(parts) != 2 || !msgpcode.IsBin(parts[0].raw[0]) {
		return nil, nil, false
	}
	err := msgpack.Unmarshal(parts[0].raw, &typ)
	return typ, parts[1].raw, err == nil
}

func (msgpackEncoding) wrap(typ, content []byte) ([]byte, error) {
	return msgpack.Marshal([]any{typ, msgpack.RawMessage(content)})
}

type jsonEncoding struct{}

type typedJSON struct {
	Value json.RawMessage `json:"value"`
	Type  json.RawMessage `json:"type"`
}

func (jsonEncoding) unwrap(raw []byte) (typ, content []byte, wrapped bool) {
	var typed typedJSON
	if err := json.Unmarshal(raw, &typed); err != nil {
		return nil, nil, false
	}
	// A map of blocks may have the keys "value" and "type" too. But its entries are objects,
	// whereas the type of a collection is an array.
	wrapped = typed.Value != nil && bytes.HasPrefix(typed.Type, []byte("["))
	return typed.Type, typed.Value, wrapped
}

func (jsonEncoding) wrap(typ, content []byte) ([]byte, error) {
	return json.Marshal(typedJSON{Value: content, Type: typ})
}

func (jsonEncoding) encoded(raw []byte) *value.Encoded { return &value.Encoded{JSON: raw} }

func (jsonEncoding) isNullOrUnknown(raw []byte) bool { return string(bytes.TrimSpace(raw)) == "null" }

func (jsonEncoding) split(raw []byte, l layout) (entries []entry, err error) {
	if l == byKey {
		var object map[string]json.RawMessage
		err = json.Unmarshal(raw, &object)
		for key, raw := range object {
			entries = append(entries, entry{key: key, raw: raw})
		}
		return entries, err
	}
	var array []json.RawMessage
	err = json.Unmarshal(raw, &array)
	for _, raw := range array {
		entries = append(entries, entry{raw: raw})
	}
	return entries, err
}

func (jsonEncoding) join(entries []entry, l layout) ([]byte, error) {
	if l == byKey {
		object := make(map[string]json.RawMessage, len(entries))
		for _, e := range entries {
			object[e.key] = e.raw
		}
		return json.Marshal(object)
	}
	array := make([]json.RawMessage, len(entries))
	for i, e := range entries {
		array[i] = e.raw
	}
	return json.Marshal(array)
}
