package project

import "github.com/providermux/providermux/internal/schema/value"

// WithAttribute returns an object in which one attribute has another value. Both must be in
// msgpack. The other attributes are copied byte for byte.
func WithAttribute(object *value.Encoded, name string, attribute *value.Encoded) (*value.Encoded, error) {
	p := projector{encoding: msgpackEncoding{}}
	raw, err := p.rewrite(object.MsgPack, byKey, "", func(e entry) ([]byte, error) {
		if e.key == name {
			return attribute.MsgPack, nil
		}
		return e.raw, nil
	})
	return p.encoded(raw), err
}
