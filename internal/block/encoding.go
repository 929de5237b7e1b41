package block

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"
)

// An encoding takes one level of a collection apart, and puts it together again,
// without decoding the entries. A keyed collection is an object or a map.
type encoding interface {
	opaque(raw []byte) bool // null or unknown
	split(raw []byte, keyed bool) ([]entry, error)
	join(entries []entry, keyed bool) ([]byte, error)
	value(raw []byte) Value
}

type entry struct {
	key string
	raw []byte
}

type msgpackEncoding struct{}

func (msgpackEncoding) value(raw []byte) Value { return Value{MsgPack: raw} }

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

type jsonEncoding struct{}

func (jsonEncoding) value(raw []byte) Value { return Value{JSON: raw} }

func (jsonEncoding) opaque(raw []byte) bool { return string(bytes.TrimSpace(raw)) == "null" }

func (jsonEncoding) split(raw []byte, keyed bool) (entries []entry, err error) {
	if keyed {
		var object map[string]json.RawMessage
		err = json.Unmarshal(raw, &object)
		for key, value := range object {
			entries = append(entries, entry{key, value})
		}
		return entries, err
	}
	var array []json.RawMessage
	err = json.Unmarshal(raw, &array)
	for _, value := range array {
		entries = append(entries, entry{raw: value})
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
