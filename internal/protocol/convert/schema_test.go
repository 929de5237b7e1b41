package convert_test

import (
	"context"
	"fmt"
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

// manySchemas returns a server with many resources, and their schemas.
func manySchemas() (*fake6.Server, map[string]*tfprotov6.Schema) {
	schemas := map[string]*tfprotov6.Schema{"nil": nil}
	for i := range 20 {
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
	fake, want := manySchemas()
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

func TestOneObstacleAmongManySchemasIsFound(t *testing.T) {
	fake, schemas := manySchemas()
	schemas["t7"].Block.Attributes[1].NestedType = &tfprotov6.SchemaObject{}
	got := rpctest.Call(t.Context(), convert.ToV5("inner", fake), "GetProviderSchema", "").Failure()
	if !strings.Contains(got, "nested attribute t7") {
		t.Errorf("got %q, want the nested attribute reported", got)
	}
}
