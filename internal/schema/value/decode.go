package value

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"

	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"
)

// MaxDepth is how deep a value may nest. A stack overflow cannot be recovered, so
// whatever recurses through a value stops here.
const MaxDepth = 512

// The decoders' own errors may quote a value, so these stand in for them.
var (
	ErrMalformed = errors.New("is not a valid Terraform value")
	ErrTooDeep   = fmt.Errorf("is nested more than %d levels deep", MaxDepth)
)

// A value of dynamic type is an object with these two fields, as it is in JSON.
const dynamicType, dynamicValue = "type", "value"

func dynamicOf(typ, content Value) Value {
	return KeyedOf(map[string]Value{dynamicType: typ, dynamicValue: content})
}

// Decode reads a value without its schema. It takes nil as null.
func Decode(encoded *Encoded) (v Value, err error) {
	switch {
	case encoded == nil:
		return Value{}, nil
	case encoded.JSON != nil:
		v, err = decodeJSON(encoded.JSON, 0)
	default:
		v, err = msgpackReader{msgpack.NewDecoder(bytes.NewReader(encoded.MsgPack))}.read(0)
	}
	switch {
	case errors.Is(err, ErrTooDeep):
		return Value{}, ErrTooDeep
	case err != nil:
		return Value{}, ErrMalformed
	}
	return v, nil
}

// Absent reports whether a value is missing or null, without decoding it.
func Absent(encoded *Encoded) bool { return encoded == nil || IsNull(encoded) }

// IsNull reports whether a value is present and null, without decoding it.
func IsNull(encoded *Encoded) bool {
	if encoded != nil && encoded.JSON != nil {
		return string(bytes.TrimSpace(encoded.JSON)) == "null"
	}
	return encoded != nil && len(encoded.MsgPack) == 1 && encoded.MsgPack[0] == msgpcode.Nil
}

type msgpackReader struct{ *msgpack.Decoder }

func (r msgpackReader) read(depth int) (Value, error) {
	code, err := r.PeekCode()
	switch {
	case err != nil:
		return Value{}, err
	case depth > MaxDepth:
		return Value{}, ErrTooDeep
	case code == msgpcode.Nil:
		return Value{}, r.Skip()
	case msgpcode.IsExt(code):
		return Value{Kind: Unknown}, r.Skip()
	case msgpcode.IsString(code):
		text, err := r.DecodeString()
		return Text(text), err
	case msgpcode.IsFixedArray(code) || code == msgpcode.Array16 || code == msgpcode.Array32:
		return r.readSequence(depth + 1)
	case msgpcode.IsFixedMap(code) || code == msgpcode.Map16 || code == msgpcode.Map32:
		return r.readKeyed(depth + 1)
	}

	scalar, err := r.DecodeInterfaceLoose()
	switch scalar := scalar.(type) {
	case bool:
		return Value{Kind: Bool, Text: strconv.FormatBool(scalar)}, err
	case int64, uint64:
		return Value{Kind: Number, Text: fmt.Sprint(scalar)}, err
	case float64:
		if !math.IsNaN(scalar) {
			return Value{Kind: Number, Text: strconv.FormatFloat(scalar, 'f', -1, 64)}, err
		}
	}
	return Value{}, ErrMalformed
}

func (r msgpackReader) readSequence(depth int) (Value, error) {
	count, err := r.DecodeArrayLen()
	if err != nil {
		return Value{}, err
	}
	if code, _ := r.PeekCode(); count == 2 && msgpcode.IsBin(code) {
		return r.readDynamic(depth)
	}
	var items []Value // not made at count's size, which may be a lie
	for range count {
		item, err := r.read(depth)
		if err != nil {
			return Value{}, err
		}
		items = append(items, item)
	}
	return SequenceOf(items...), nil
}

func (r msgpackReader) readDynamic(depth int) (Value, error) {
	text, err := r.DecodeString()
	if err != nil {
		return Value{}, err
	}
	typ, typeErr := decodeJSON([]byte(text), depth)
	content, contentErr := r.read(depth)
	return dynamicOf(typ, content), errors.Join(typeErr, contentErr)
}

func (r msgpackReader) readKeyed(depth int) (Value, error) {
	count, err := r.DecodeMapLen()
	if err != nil {
		return Value{}, err
	}
	fields := make(map[string]Value, min(max(count, 0), 256))
	for range count {
		name, err := r.DecodeString()
		if _, repeated := fields[name]; err != nil || repeated {
			return Value{}, ErrMalformed
		}
		if fields[name], err = r.read(depth); err != nil {
			return Value{}, err
		}
	}
	return KeyedOf(fields), nil
}

func decodeJSON(text []byte, depth int) (Value, error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	return readJSON(decoder, depth)
}

func readJSON(decoder *json.Decoder, depth int) (Value, error) {
	if depth > MaxDepth {
		return Value{}, ErrTooDeep
	}
	token, err := decoder.Token()
	switch token := token.(type) {
	case string:
		return Text(token), err
	case bool:
		return Value{Kind: Bool, Text: strconv.FormatBool(token)}, err
	case json.Number:
		return ParseNumber(token.String())
	case json.Delim:
		return readJSONCollection(decoder, token == '{', depth+1)
	}
	return Value{}, err
}

func readJSONCollection(decoder *json.Decoder, keyed bool, depth int) (Value, error) {
	collection := SequenceOf()
	if keyed {
		collection = KeyedOf(map[string]Value{})
	}
	for decoder.More() {
		part, err := readJSON(decoder, depth)
		switch _, repeated := collection.Fields[part.Text]; {
		case err != nil:
		case repeated:
			err = ErrMalformed
		case keyed:
			collection.Fields[part.Text], err = readJSON(decoder, depth)
		default:
			collection.Items = append(collection.Items, part)
		}
		if err != nil {
			return Value{}, err
		}
	}
	_, err := decoder.Token()
	return collection, err
}

// ParseNumber returns a number in the one spelling that the CLIs use.
func ParseNumber(text string) (Value, error) {
	const precision, maxExponent = 512, 1 << 12 // beyond that, spelling it out takes too long
	if whole, err := strconv.ParseInt(text, 10, 64); err == nil {
		return Value{Kind: Number, Text: strconv.FormatInt(whole, 10)}, nil
	}
	number, _, err := big.ParseFloat(text, 10, precision, big.ToNearestEven)
	if err != nil || max(number.MantExp(nil), -number.MantExp(nil)) > maxExponent {
		return Value{}, ErrMalformed
	}
	return Value{Kind: Number, Text: number.Text('f', -1)}, nil
}
