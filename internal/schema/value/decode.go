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

	"github.com/providermux/providermux/internal/schema/tree"
)

// MaxDepth is how deep a value may nest. It follows from the limit on schemas: each level of
// blocks takes two levels of a value, and as many again are left for dynamic values.
const MaxDepth = 4 * tree.MaxDepth

// The decoders' own errors may quote a value, so these stand in for them.
var (
	ErrMalformed = errors.New("is not a valid Terraform value")
	ErrTooDeep   = fmt.Errorf("is nested more than %d levels deep", MaxDepth)
)

// A value of dynamic type is an object with these two fields, as it is in JSON.
const (
	dynamicType  = "type"
	dynamicValue = "value"
)

func dynamicOf(typ, content Value) Value {
	return KeyedOf(map[string]Value{dynamicType: typ, dynamicValue: content})
}

// Decode reads a value without its schema. It takes nil as null.
func Decode(encoded *Encoded) (Value, error) {
	if encoded == nil {
		return Value{}, nil
	}
	v, err := decode(encoded)
	if errors.Is(err, ErrTooDeep) {
		return Value{}, ErrTooDeep
	}
	if err != nil {
		return Value{}, ErrMalformed
	}
	return v, nil
}

func decode(encoded *Encoded) (Value, error) {
	if encoded.JSON != nil {
		return decodeJSON(encoded.JSON, 0)
	}
	reader := msgpackReader{Decoder: msgpack.NewDecoder(bytes.NewReader(encoded.MsgPack))}
	return reader.read(0)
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
	return r.readScalar()
}

// readScalar reads a bool or a number.
func (r msgpackReader) readScalar() (Value, error) {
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
	// A dynamic value is a pair, whose first half is its type as bytes.
	code, _ := r.PeekCode()
	if count == 2 && msgpcode.IsBin(code) {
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
	const maxReserved = 256 // count may be a lie
	fields := make(map[string]Value, min(max(count, 0), maxReserved))
	for range count {
		name, err := r.DecodeString()
		if err != nil {
			return Value{}, err
		}
		if _, repeated := fields[name]; repeated {
			return Value{}, ErrMalformed
		}
		fields[name], err = r.read(depth)
		if err != nil {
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
		if token == '{' {
			return readJSONObject(decoder, depth+1)
		}
		return readJSONArray(decoder, depth+1)
	}
	return Value{}, err
}

func readJSONArray(decoder *json.Decoder, depth int) (Value, error) {
	var items []Value
	for decoder.More() {
		item, err := readJSON(decoder, depth)
		if err != nil {
			return Value{}, err
		}
		items = append(items, item)
	}
	_, err := decoder.Token() // the closing bracket
	return SequenceOf(items...), err
}

func readJSONObject(decoder *json.Decoder, depth int) (Value, error) {
	fields := map[string]Value{}
	for decoder.More() {
		key, err := readJSON(decoder, depth)
		if err != nil {
			return Value{}, err
		}
		if _, repeated := fields[key.Text]; repeated {
			return Value{}, ErrMalformed
		}
		fields[key.Text], err = readJSON(decoder, depth)
		if err != nil {
			return Value{}, err
		}
	}
	_, err := decoder.Token() // the closing brace
	return KeyedOf(fields), err
}

// ParseNumber returns a number in the one spelling that the CLIs use.
func ParseNumber(text string) (Value, error) {
	const (
		precision   = 512     // in bits, as in the CLIs
		maxExponent = 1 << 12 // beyond that, spelling it out takes too long
	)
	if whole, err := strconv.ParseInt(text, 10, 64); err == nil {
		return Value{Kind: Number, Text: strconv.FormatInt(whole, 10)}, nil
	}
	number, _, err := big.ParseFloat(text, 10, precision, big.ToNearestEven)
	if err != nil {
		return Value{}, ErrMalformed
	}
	if exponent := number.MantExp(nil); exponent > maxExponent || exponent < -maxExponent {
		return Value{}, ErrMalformed
	}
	return Value{Kind: Number, Text: number.Text('f', -1)}, nil
}
