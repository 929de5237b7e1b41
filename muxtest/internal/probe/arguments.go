package probe

// The arguments of a type, and configurations made of them.

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/providermux/providermux/internal/migrate/dryrun"
	"github.com/providermux/providermux/internal/schema/tree"
	"github.com/providermux/providermux/internal/schema/value"
)

// An argument is a leaf that users can set, at any depth.
type argument struct {
	path  string
	shape *value.Shape
	// candidates are the texts to try. The third is the first, spelled another way.
	candidates []string
	// good are those that both sides accept, and validated says that the old one rejects some.
	good      []string
	validated bool
	// onlyOld and onlyPort are texts that just that side seemed to accept, or "".
	onlyOld, onlyPort string
	// fromPort holds the candidates that only the port's messages name. Such a text may be a
	// unit or an example, so the port's rejection of it shows nothing.
	fromPort []string
	// varied says that its variations have been tried.
	varied bool
}

// A choice gives the arguments that a configuration sets, and their values.
type choice map[*argument]value.Value

// argumentsOf lists those of the old schema. Optional ones must be arguments of the port too.
func argumentsOf(parent string, old, port *value.Shape) (arguments []*argument) {
	for _, name := range old.Object().Names() {
		path, shape := tree.Join(parent, name), old.Object().Attributes[name]
		ported := port.At(path)
		switch {
		case !shape.Configurable || path == "id" && !shape.Required || shape.Is(value.DynamicType):
		case !shape.Required && (ported == nil || !ported.Configurable || !value.SameLayers(shape, ported)):
		case shape.Object() != nil:
			arguments = append(arguments, argumentsOf(path, shape, port)...)
		default:
			arguments = append(arguments, &argument{path: path, shape: shape, candidates: candidatesFor(path, shape)})
		}
	}
	return arguments
}

const uuid = "0a1b2c3d-0a1b-4c2d-8e3f-0a1b2c3d4e5f"

var (
	durations  = []string{"10m", "20m", "600s"}
	timestamps = []string{"2030-01-02T03:04:05Z", "2031-01-02T03:04:05Z", "2030-01-02T04:04:05+01:00"}
	documents  = []string{`{"a":1}`, `{"a":2}`, `{ "a": 1 }`}
	words      = []string{"Probe", "Other", "PROBE"}
	// These draw out the limits of a validator that the ordinary ones pass.
	extremes = []string{"-1", strings.Repeat("9", 18)}
	// Others are tried when all of those are rejected.
	lastResorts = []string{"probe", "other", "2", "10.0.0.0/16", "10.0.0.1", "https://example.com", "cHJvYmU=", uuid}

	// A name often tells the form of a text that is parsed only in a plan.
	forms = []struct {
		name  *regexp.Regexp
		texts []string
	}{
		{regexp.MustCompile(`^timeouts\.|duration|interval|timeout$`), durations},
		{regexp.MustCompile(`rfc3339|timestamp|_(at|time|date)$`), timestamps},
		{regexp.MustCompile(`json|policy$`), documents},
	}
)

func candidatesFor(path string, shape *value.Shape) []string {
	for shape.Element != nil {
		shape = shape.Element
	}
	switch shape.Type {
	case value.BoolType:
		return []string{"true", "false"}
	case value.NumberType:
		return slices.Concat([]string{"2", "3", "2"}, extremes, []string{"1", "10", "100", "1000"})
	default:
		return slices.Concat(textsFor(path), extremes, []string{durations[0], timestamps[0], documents[0]}, lastResorts)
	}
}

func textsFor(path string) []string {
	for _, form := range forms {
		if form.name.MatchString(path) {
			return form.texts
		}
	}
	return words
}

// holding returns a value of a shape with one text in it.
func holding(shape *value.Shape, text string) value.Value {
	switch shape.Type {
	case value.ListType, value.SetType:
		return value.SequenceOf(holding(shape.Element, text))
	case value.MapType:
		return value.KeyedOf(map[string]value.Value{"key": holding(shape.Element, text)})
	default:
		return shape.Config(value.Text(text))
	}
}

// config returns the configuration in which the chosen arguments are set, each in one block.
// A required argument that is not chosen gets its first good value.
func (p *prober) config(chosen choice) value.Value {
	values, wanted := map[string]value.Value{}, map[string]bool{}
	for a, v := range chosen {
		values[a.path] = v
		for _, path := range pathsTo(a.path) {
			wanted[path] = true
		}
	}
	var build func(string, *value.Shape) value.Value
	build = func(parent string, shape *value.Shape) value.Value {
		switch shape.Type {
		case value.ListType, value.SetType:
			return value.SequenceOf(build(parent, shape.Element))
		case value.MapType:
			return value.KeyedOf(map[string]value.Value{"key": build(parent, shape.Element)})
		default:
		}
		fields := map[string]value.Value{}
		for name, attribute := range shape.Attributes {
			path := tree.Join(parent, name)
			switch v, isChosen := values[path]; {
			case isChosen:
				fields[name] = v
			case attribute.Object() != nil && (attribute.Required || wanted[path]):
				fields[name] = build(path, attribute)
			case attribute.Required && p.byPath[path] != nil:
				fields[name] = p.byPath[path].first()
			}
		}
		return value.KeyedOf(fields)
	}
	return p.Old.Shape.Written(p.Old.Shape.Config(build("", p.Old.Shape)))
}

// pathsTo returns a dotted path, after those of the blocks around it.
func pathsTo(path string) (paths []string) {
	outer := ""
	for name := range strings.SplitSeq(path, ".") {
		outer = tree.Join(outer, name)
		paths = append(paths, outer)
	}
	return paths
}

// first returns the value that an argument has unless a scenario says otherwise.
func (a *argument) first() value.Value {
	return holding(a.shape, append(slices.Clip(a.good), a.candidates...)[0])
}

// with returns a choice in which some arguments have other values. Those for which pick
// has none stay as they are.
func (c choice) with(group []*argument, pick func(*argument) (value.Value, bool)) choice {
	changed := choice{}
	maps.Copy(changed, c)
	for _, a := range group {
		if v, ok := pick(a); ok {
			changed[a] = v
		}
	}
	return changed
}

// except returns c, with the arguments under some paths as they are in another choice.
func (c choice) except(causes []dryrun.Cause, other choice) choice {
	under := func(a *argument, _ value.Value) bool {
		return slices.ContainsFunc(causes, func(cause dryrun.Cause) bool { return dryrun.Overlap(cause.Named, a.path) })
	}
	mixed := maps.Clone(c)
	maps.DeleteFunc(mixed, under)
	for a, v := range other {
		if under(a, v) {
			mixed[a] = v
		}
	}
	return mixed
}

// The values that scenarios give an argument.

func first(a *argument) (value.Value, bool) { return a.first(), true }

func second(a *argument) (value.Value, bool) {
	i := slices.IndexFunc(a.good, func(text string) bool { return text != a.good[0] && !a.respells(text) })
	return holding(a.shape, a.good[max(i, 0)]), i >= 0
}

func respelled(a *argument) (value.Value, bool) {
	i := slices.IndexFunc(a.good, a.respells)
	return holding(a.shape, a.good[max(i, 0)]), i >= 0
}

func (a *argument) respells(text string) bool {
	return len(a.candidates) > 2 && a.good[0] == a.candidates[0] && text == a.candidates[2] && text != a.good[0]
}
