package convert_test

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/protocol/convert"
	"github.com/providermux/providermux/internal/testing/fake6"
	"github.com/providermux/providermux/internal/testing/rpctest"
)

func TestNilAndEmptyPartsOfASchemaStayAsTheyAre(t *testing.T) {
	want := &tfprotov5.Schema{Block: &tfprotov5.SchemaBlock{
		Attributes: []*tfprotov5.SchemaAttribute{nil, {Name: "x"}},
		BlockTypes: []*tfprotov5.SchemaNestedBlock{nil, {}, {Block: &tfprotov5.SchemaBlock{Attributes: []*tfprotov5.SchemaAttribute{}}}},
	}}
	up, _ := convert.SchemaToV6(want)
	if diff := cmp.Diff(want, convert.SchemaToV5(up)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestConvertedSlicesDoNotOverlap(t *testing.T) {
	block := &tfprotov5.SchemaBlock{}
	for range 100 {
		block.BlockTypes = append(block.BlockTypes, &tfprotov5.SchemaNestedBlock{Block: &tfprotov5.SchemaBlock{Attributes: []*tfprotov5.SchemaAttribute{{Name: "own"}}}})
	}
	up, _ := convert.SchemaToV6(&tfprotov5.Schema{Block: block})
	for _, nested := range up.Block.BlockTypes {
		if nested.Block.Attributes = append(nested.Block.Attributes, &tfprotov6.SchemaAttribute{}); nested.Block.Attributes[0].Name != "own" {
			t.Fatal("appending to one block changed the next")
		}
	}
}

// manySchemas returns a server with enough resources to be converted on several
// cores, and their schemas.
func manySchemas(t *testing.T) (*fake6.Server, map[string]*tfprotov6.Schema) {
	t.Helper()
	before := runtime.GOMAXPROCS(4)
	t.Cleanup(func() { runtime.GOMAXPROCS(before) })

	schemas := map[string]*tfprotov6.Schema{"nil": nil}
	for i := range 1001 {
		name := fmt.Sprint("t", i)
		schemas[name] = &tfprotov6.Schema{Version: int64(i), Block: &tfprotov6.SchemaBlock{
			Attributes: []*tfprotov6.SchemaAttribute{{Name: "id"}, {Name: name}},
		}}
	}
	fake := fake6.New(nil)
	fake.On.GetProviderSchema = func(context.Context, *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
		return &tfprotov6.GetProviderSchemaResponse{ResourceSchemas: schemas}, nil
	}
	return fake, schemas
}

func TestManySchemasArriveWholeAndShareNothing(t *testing.T) {
	fake, want := manySchemas(t)
	resp, err := convert.ToV6("outer", convert.ToV5("inner", fake)).GetProviderSchema(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	// Wrappers patch schemas, and a change to one type must not reach another.
	resp.ResourceSchemas["t7"].Block.Attributes[0].Sensitive, want["t7"].Block.Attributes[0].Sensitive = true, true
	if diff := cmp.Diff(want, resp.ResourceSchemas); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// The order of a map decides which core meets the obstacle, hence the repeats.
func TestOneObstacleAmongManySchemasIsFound(t *testing.T) {
	fake, schemas := manySchemas(t)
	schemas["t7"].Block.Attributes[1].NestedType = &tfprotov6.SchemaObject{}
	for range 100 {
		if got := rpctest.Call(t.Context(), convert.ToV5("inner", fake), "GetProviderSchema", "").Failure(); !strings.Contains(got, "nested attribute t7") {
			t.Fatalf("got %q, want the nested attribute reported", got)
		}
	}
}
