// Package proposals tests value.Propose against the proposals of the real CLIs.
package proposals

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/examples/internal/cli"
	"github.com/providermux/providermux/internal/schema/tree"
	"github.com/providermux/providermux/internal/schema/value"
)

var (
	seed    = flag.Uint64("seed", 1, "the seed of the random schemas")
	schemas = flag.Int("schemas", 150, "how many schemas to try")
)

// An example is a schema, with a state and a configuration in HCL.
type example struct {
	name          string
	fields        []*field
	state, config string
}

func examples() []example {
	g := generator{rand.New(rand.NewPCG(*seed, 0))}
	all := make([]example, *schemas)
	for i := range all {
		fields := g.schema()
		state := g.state(fields)
		all[i] = example{
			name:   fmt.Sprint("files_", i),
			fields: fields,
			state:  hcl(fields, state),
			config: hcl(fields, g.config(fields, state)),
		}
	}
	return all
}

func resource(name, body string) string {
	return fmt.Sprintf("resource %q \"it\" {\n%s}\n", name, body)
}

// statesOf has the CLI encode each example's state, by planning it as a configuration.
func statesOf(t *testing.T, c cli.CLI, all []example) map[string]*tfprotov6.DynamicValue {
	t.Helper()
	provider := &recorder{schemas: map[string]*tfprotov6.Schema{}}
	var resources strings.Builder
	for _, e := range all {
		provider.schemas[e.name] = &tfprotov6.Schema{Block: blockOf(e.fields, true)}
		resources.WriteString(resource(e.name, e.state))
	}

	states := map[string]*tfprotov6.DynamicValue{}
	for name, req := range provider.plan(t, c, resources.String()) {
		states[name] = req.Config
	}
	return states
}

func TestProposeAgreesWithTheCLI(t *testing.T) {
	all := examples()
	cli.Each(t, cli.Current, func(t *testing.T, c cli.CLI) {
		provider := &recorder{schemas: map[string]*tfprotov6.Schema{}, states: statesOf(t, c, all)}
		var resources strings.Builder
		for i, e := range all {
			if i%10 == 0 {
				delete(provider.states, e.name) // a create
			}
			provider.schemas[e.name] = &tfprotov6.Schema{Block: blockOf(e.fields, false)}
			resources.WriteString(resource(e.name, e.config))
		}
		requests := provider.plan(t, c, resources.String())
		if len(requests) != len(all) {
			t.Fatalf("the CLI planned %d of %d resources", len(requests), len(all))
		}

		var disagreements []string
		for _, e := range all {
			if text := disagreement(t, c, provider.schemas[e.name], requests[e.name]); text != "" {
				disagreements = append(disagreements, e.name+": "+text)
			}
		}
		if len(disagreements) > 0 {
			shortest := slices.MinFunc(disagreements, func(a, b string) int { return len(a) - len(b) })
			t.Errorf("%d of %d proposals differ. The shortest is %s", len(disagreements), len(all), shortest)
		}
	})
}

// disagreement returns "" if Propose gives what a request holds.
func disagreement(t *testing.T, c cli.CLI, schema *tfprotov6.Schema, req *tfprotov6.PlanResourceChangeRequest) string {
	t.Helper()
	root, _ := tree.FromSchema(schema)
	shape := value.ShapeOf(root)
	prior := decode(t, (*value.Encoded)(req.PriorState))
	config := decode(t, (*value.Encoded)(req.Config))
	want := decode(t, (*value.Encoded)(req.ProposedNewState))

	// The CLI sorts its sets, but a state that a member has just returned is in any order.
	proposed := shape.Propose(shape.State(reversed(shape, prior)), shape.Config(reversed(shape, config)))
	got := decode(t, shape.Encode(proposed))

	var text strings.Builder
	for _, name := range shape.Names() {
		if show(got.Fields[name]) == show(want.Fields[name]) {
			continue
		}
		// The CLIs differ there, and Propose does as Terraform does.
		if c.Product == "OpenTofu" && hasUnknownInMap(config.Fields[name]) {
			continue
		}
		fmt.Fprintf(&text, "\nschema: %s\nprior:  %s\nconfig: %s\ngot:    %s\nwant:   %s", describe(root.Child(name)),
			show(prior.Fields[name]), show(config.Fields[name]), show(got.Fields[name]), show(want.Fields[name]))
	}
	return text.String()
}

// hasUnknownInMap reports whether a map of objects holds an unknown value. Such maps also lie
// inside dynamic values, whose shape says nothing of them, so this goes by the entries' keys.
func hasUnknownInMap(config value.Value) bool {
	for _, part := range value.Walk(nil, config) {
		if _, isMap := part.Fields["k0"]; isMap && !part.Known() {
			return true
		}
	}
	return false
}

func decode(t *testing.T, encoded *value.Encoded) value.Value {
	t.Helper()
	v, err := value.Decode(encoded)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// reversed returns a value with each of its sets in the opposite order.
func reversed(shape *value.Shape, v value.Value) value.Value {
	if shape.Is(value.DynamicType) {
		return v
	}
	v.Fields = maps.Clone(v.Fields)
	for name, field := range v.Fields {
		v.Fields[name] = reversed(value.Root(shape).Field(name).Shape, field)
	}
	v.Items = slices.Clone(v.Items)
	for i, item := range v.Items {
		v.Items[i] = reversed(shape.Element, item)
	}
	if shape.Is(value.SetType) {
		slices.Reverse(v.Items)
	}
	return v
}

// show prints a value, with ? for what is unknown.
func show(v value.Value) string {
	var parts []string
	switch v.Kind {
	case value.Unknown:
		return "?"
	case value.Sequence:
		for _, item := range v.Items {
			parts = append(parts, show(item))
		}
		return "[" + strings.Join(parts, " ") + "]"
	case value.Keyed:
		for _, name := range slices.Sorted(maps.Keys(v.Fields)) {
			parts = append(parts, name+"="+show(v.Fields[name]))
		}
		return "{" + strings.Join(parts, " ") + "}"
	case value.Null:
		return "null"
	default:
		return strconv.Quote(v.Text) // a number may travel as its text
	}
}

func describe(n *tree.Node) string {
	words := []string{n.Name}
	if n.Attribute.Optional {
		words = append(words, "optional")
	}
	if n.Attribute.Computed {
		words = append(words, "computed")
	}
	if n.Form == tree.Attribute {
		return strings.Join(append(words, n.TypeString()), " ")
	}
	if n.Form == tree.Block {
		words = append(words, "block")
	}
	var children []string
	for _, child := range n.Children {
		children = append(children, describe(child))
	}
	return fmt.Sprintf("%s %s{%s}", strings.Join(words, " "), n.Nesting(), strings.Join(children, "; "))
}
