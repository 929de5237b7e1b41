package probe

// The arguments of a type, and what is known of their values.

import (
	"slices"
	"strings"

	"github.com/providermux/providermux/internal/schema/tree"
	"github.com/providermux/providermux/internal/schema/value"
)

// An argument is a leaf that users can set, at any depth. Its values are kept as texts, which
// valueOf turns into values of its type.
//
// It has at least one candidate. Every text in its other fields has been a candidate.
type argument struct {
	path  string
	shape *value.Shape

	// candidates are the texts to try, in order.
	candidates []string
	// accepted are those that both sides take. Scenarios start from the first.
	accepted []string
	// onlyOld and onlyPort are the first texts that just that side seemed to take, or "".
	onlyOld, onlyPort string
	// namedByPort are the candidates that only the port's messages name. Such a text may be a
	// unit or an example, so the port's rejection of it shows nothing.
	namedByPort []string

	// hasValidator says that the old implementation has rejected some candidate.
	hasValidator bool
	// varied says that its variations have been tried.
	varied bool
}

// argumentsOf lists the arguments inside a part of the old schema, which is at parent. The
// port's schema is given whole.
func argumentsOf(parent string, old, port *value.Shape) (arguments []*argument) {
	object := old.Object()
	for _, name := range object.Names() {
		path := tree.Join(parent, name)
		shape := object.Attributes[name]
		if !canSet(path, shape, port.At(path)) {
			continue
		}
		if shape.Object() != nil {
			arguments = append(arguments, argumentsOf(path, shape, port)...)
			continue
		}
		arguments = append(arguments, &argument{path: path, shape: shape, candidates: candidatesFor(path, shape)})
	}
	return arguments
}

// canSet reports whether the probes set an attribute of the old schema. The ported one may be nil.
//
// An optional string that both sides have passes. One that the port has dropped does not, since
// the audit reports that.
func canSet(path string, old, ported *value.Shape) bool {
	if !old.Configurable {
		return false
	}
	// Nothing says what a value of any type should look like.
	if old.Is(value.DynamicType) {
		return false
	}
	// No configuration is valid without it, whatever the port has made of it.
	if old.Required {
		return true
	}
	// SDKv2 adds an optional id to every type, which users do not set.
	if path == "id" {
		return false
	}
	return ported != nil && ported.Configurable && value.SameLayers(old, ported)
}

// name returns the last name in the argument's path.
func (a *argument) name() string {
	return a.path[strings.LastIndex(a.path, ".")+1:]
}

func (a *argument) isTopLevel() bool {
	return !strings.Contains(a.path, ".")
}

// isUsable reports whether a value is known that both sides take.
func (a *argument) isUsable() bool {
	return len(a.accepted) > 0
}

// valueOf returns a value of the argument's type with one text in it.
func (a *argument) valueOf(text string) value.Value {
	return wrap(a.shape, func(inner *value.Shape) value.Value {
		return inner.Config(value.Text(text))
	})
}

// wrap returns a value of a shape in which each list, set or map has one element. It has build
// make what is innermost.
func wrap(shape *value.Shape, build func(inner *value.Shape) value.Value) value.Value {
	switch shape.Type {
	case value.ListType, value.SetType:
		return value.SequenceOf(wrap(shape.Element, build))
	case value.MapType:
		return value.KeyedOf(map[string]value.Value{"key": wrap(shape.Element, build)})
	default:
		return build(shape)
	}
}

// usualText returns the text that the argument has unless a scenario says otherwise.
func (a *argument) usualText() string {
	if a.isUsable() {
		return a.accepted[0]
	}
	return a.candidates[0]
}

func (a *argument) usualValue() value.Value {
	return a.valueOf(a.usualText())
}

// otherText returns an accepted text that means something else than the usual one, or "".
func (a *argument) otherText() string {
	usual := a.usualText()
	respelled := a.respelledText()
	for _, text := range a.accepted {
		if text != usual && text != respelled {
			return text
		}
	}
	return ""
}

// respelledText returns an accepted text that is the usual one in another spelling, or "".
// Only the first candidate has such a text.
func (a *argument) respelledText() string {
	if len(a.candidates) <= respelledIndex {
		return ""
	}
	usual := a.usualText()
	if usual != a.candidates[0] {
		return ""
	}
	respelled := a.candidates[respelledIndex]
	if respelled == usual || !slices.Contains(a.accepted, respelled) {
		return ""
	}
	return respelled
}

// pathsTo returns the dotted paths of the blocks around an argument, and then its own.
func (a *argument) pathsTo() (paths []string) {
	path := ""
	for name := range strings.SplitSeq(a.path, ".") {
		path = tree.Join(path, name)
		paths = append(paths, path)
	}
	return paths
}
