package translate_test

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"github.com/providermux/providermux/internal/testing/rpctest"
	"github.com/providermux/providermux/tf5to6server/translate"
)

func ExampleSchema() {
	schema := translate.Schema(&tfprotov5.Schema{Block: &tfprotov5.SchemaBlock{
		Attributes: []*tfprotov5.SchemaAttribute{{Name: "path", Type: tftypes.String, Required: true}},
	}})
	fmt.Printf("%T %s", schema, schema.ValueType())
	// Output: *tfprotov6.Schema tftypes.Object["path":tftypes.String]
}

func ExampleResourceIdentitySchema() {
	identity := translate.ResourceIdentitySchema(&tfprotov5.ResourceIdentitySchema{Version: 1})
	fmt.Printf("%T %d", identity, identity.Version)
	// Output: *tfprotov6.ResourceIdentitySchema 1
}

func TestEveryFieldArrives(t *testing.T) {
	check(t, translate.Schema)
	check(t, translate.ResourceIdentitySchema)
}

func check[A, B any](t *testing.T, convert func(*A) *B) {
	t.Helper()
	in := new(A)
	want := rpctest.Flatten(rpctest.Fill(reflect.ValueOf(in), 1, 0))
	if diff := cmp.Diff(want, rpctest.Flatten(reflect.ValueOf(convert(in)))); diff != "" {
		t.Errorf("%T (-want +got):\n%s", in, diff)
	}
	if convert(nil) != nil {
		t.Errorf("a nil %T did not stay nil", in)
	}
}

func TestCyclicSchema(t *testing.T) {
	block := &tfprotov5.SchemaBlock{}
	block.BlockTypes = []*tfprotov5.SchemaNestedBlock{{Block: block}, {Block: block}}
	if translate.Schema(&tfprotov5.Schema{Block: block}) != nil {
		t.Error("got a schema, want nil")
	}
}
