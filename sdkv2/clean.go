package sdkv2

// After a Read, SDKv2 nulls the write-only values and the timeouts block. It does not in
// TfTypeResourceState, and the CLI prints a list result as it gets it.

import (
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// nullPaths holds the parts of a resource that are null in a list result. A path is made of
// names alone, each after a dot: ".login.password" stands for that argument in every login block.
type nullPaths map[string]bool

func nullPathsOf(resource *tfprotov5.Schema) nullPaths {
	paths := nullPaths{}
	paths.addWriteOnly("", resource.Block)
	for _, nested := range resource.Block.BlockTypes {
		// A block of the author's own with that name is a list or a set, and keeps its value.
		isSingle := nested.Nesting == tfprotov5.SchemaNestedBlockNestingModeSingle
		if isSingle && nested.TypeName == schema.TimeoutsConfigKey {
			paths["."+nested.TypeName] = true
		}
	}
	return paths
}

func (p nullPaths) addWriteOnly(prefix string, block *tfprotov5.SchemaBlock) {
	for _, attribute := range block.Attributes {
		if attribute.WriteOnly {
			p[prefix+"."+attribute.Name] = true
		}
	}
	for _, nested := range block.BlockTypes {
		p.addWriteOnly(prefix+"."+nested.TypeName, nested.Block)
	}
}

// cleanState returns an object's state with those parts null.
func (p nullPaths) cleanState(d *schema.ResourceData) (*tftypes.Value, error) {
	state, err := d.TfTypeResourceState()
	if err != nil {
		return nil, err
	}
	cleaned, err := tftypes.Transform(*state, func(path *tftypes.AttributePath, part tftypes.Value) (tftypes.Value, error) {
		if p[namesIn(path)] {
			return tftypes.NewValue(part.Type(), nil), nil
		}
		return part, nil
	})
	return &cleaned, err
}

func namesIn(path *tftypes.AttributePath) string {
	var names strings.Builder
	for _, step := range path.Steps() {
		if name, isName := step.(tftypes.AttributeName); isName {
			names.WriteString("." + string(name))
		}
	}
	return names.String()
}
