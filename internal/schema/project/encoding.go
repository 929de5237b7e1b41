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
// without decoding the entries. A keyed collection is an object or a map.
type encoding interface {
	opaque(raw []byte) bool // null or unknown
	split(raw []byte, keyed bool) ([]entry, error)
	join(entries []entry, keyed bool) ([]byte, error)
	// unwrap takes apart a value that travels with its type, and wrap puts it together.
	unwrap(raw []byte) (typ, content []byte, wrapped bool)
	wrap(typ, content []byte) ([]byte, error)
	encoded(raw []byte) *value.Encoded
}

type entry struct {
	key string
	raw []byte
}

type msgpackEncoding struct{}

func (msgpackEncoding) encoded(raw []byte) *value.Encoded { return &value.Encoded{MsgPack: raw} }

func (msgpackEncoding) opaque(raw []byte) bool {
	return len(raw) > 0 && (raw[0] == msgpcode.Nil || msgpcode.IsExt(raw[0]))
}

func (msgpackEncoding) split(raw []byte, keyed bool) ([]entry, error) {
	reader := bytes.NewReader(raw)
	decoder := msgpack.NewDecoder(reader) // reads no further than it must from an io.ByteScanner
	length := decoder.DecodeArrayLen
	if keyed {
		length = decoder.DecodeMapLen
	}
	count, err := length()
	if err != nil {
		return nil, err
	}

	entries := make([]entry, 0, min(max(count, 0), len(raw)))
	for range count {
		var key string
		if keyed {
			if key, err = decoder.DecodeString(); err != nil {
				return nil, err
			}
		}
		start := len(raw) - reader.Len()
		if err := decoder.Skip(); err != nil {
			return nil, err
		}
		entries = append(entries, entry{key, raw[start : len(raw)-reader.Len()]})
	}
	return entries, nil
}

func (msgpackEncoding) join(entries []entry, keyed bool) ([]byte, error) {
	var out bytes.Buffer
	encoder := msgpack.NewEncoder(&out)
	length := encoder.EncodeArrayLen
	if keyed {
		length = encoder.EncodeMapLen
	}
	err := length(len(entries))
	for _, e := range entries {
		if keyed {
			err = errors.Join(err, encoder.EncodeString(e.key))
		}
		out.Write(e.raw)
	}
	return out.Bytes(), err
}

func (m msgpackEncoding) unwrap(raw []byte) (typ, content []byte, wrapped bool) {
	parts, _ := m.split(raw, false)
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

// The type of a collection is an array, which no block in a map of blocks is.
func (jsonEncoding) unwrap(raw []byte) (typ, content []byte, wrapped bool) {
	var typed typedJSON
	err := json.Unmarshal(raw, &typed)
	return typed.Type, typed.Value, err == nil && typed.Value != nil && bytes.HasPrefix(typed.Type, []byte("["))
}

func (jsonEncoding) wrap(typ, content []byte) ([]byte, error) {
	return json.Marshal(typedJSON{content, typ})
}

func (jsonEncoding) encoded(raw []byte) *value.Encoded { return &value.Encoded{JSON: raw} }

func (jsonEncoding) opaque(raw []byte) bool { return string(bytes.TrimSpace(raw)) == "null" }

func (jsonEncoding) split(raw []byte, keyed bool) (entries []entry, err error) {
	if keyed {
		var object map[string]json.RawMessage
		err = json.Unmarshal(raw, &object)
		for key, raw := range object {
			entries = append(entries, entry{key, raw})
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

func (jsonEncoding) join(entries []entry, keyed bool) ([]byte, error) {
	if keyed {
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
