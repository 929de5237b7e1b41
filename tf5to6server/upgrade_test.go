package tf5to6server_test

import (
	"context"
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"github.com/providermux/providermux/internal/testing/fake5"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/muxtest"
	"github.com/providermux/providermux/tf5to6server"
)

func ExampleUpgradeServer() {
	sdk := &muxtest.Fake{Types: map[mux.Kind][]string{mux.Resource: {"files_file"}}}

	ctx := context.Background()
	upgraded, err := tf5to6server.UpgradeServer(ctx, sdk.V5)
	if err != nil {
		log.Fatal(err)
	}
	resp, err := upgraded.GetMetadata(ctx, &tfprotov6.GetMetadataRequest{})
	fmt.Println(resp.Resources, err)
	// Output: [{files_file}] <nil>
}

func TestFactoryRunsOnce(t *testing.T) {
	fake, built := fake5.New(nil), 0
	upgraded, err := tf5to6server.UpgradeServer(t.Context(), func() tfprotov5.ProviderServer { built++; return fake })
	if err != nil || len(fake.Calls()) != 0 {
		t.Fatalf("got %v after the calls %v, want neither", err, fake.Calls())
	}
	if _, err := upgraded.GetProviderSchema(t.Context(), nil); err != nil || built != 1 {
		t.Errorf("got %v and %d servers, want one", err, built)
	}
}

func TestBadFactories(t *testing.T) {
	for want, factory := range map[string]func() tfprotov5.ProviderServer{
		"is nil":       nil,
		"returned nil": func() tfprotov5.ProviderServer { return nil },
		"kaboom":       func() tfprotov5.ProviderServer { panic("kaboom") },
	} {
		if _, err := tf5to6server.UpgradeServer(t.Context(), factory); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
