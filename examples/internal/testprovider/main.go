// Command testprovider is the provider that the CLI tests run. TEST_SCENARIO
// chooses its halves, and TEST_PROTOCOL its protocol.
package main

import (
	"log"
	"os"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"

	"github.com/providermux/providermux/examples/internal/halves"
	"github.com/providermux/providermux/mux"
	"github.com/providermux/providermux/tf6muxserver"
)

const address = "example.com/acme/files"

var scenarios = map[string]func() halves.Pair{
	"files":              files,
	"port":               port,
	"renames":            renames,
	"servers":            serversRelease,
	"faults":             faults,
	"update":             func() halves.Pair { return copies(halves.UpdateBlocks()) },
	"token":              func() halves.Pair { return copies(halves.TokenBlocks()) },
	"merged":             merged,
	"framework-declares": frameworkDeclares,
	"meta":               meta,
	"legacy":             legacy,
	"logs":               logs,
}

func main() {
	if err := serve(); err != nil {
		log.Fatal(err)
	}
}

func serve() error {
	scenario := os.Getenv("TEST_SCENARIO")
	if scenario == "broken-factory" {
		server, err := tf6muxserver.New(mux.Options{}, tf6muxserver.V6("broken", func() tfprotov6.ProviderServer { panic("kaboom") }))
		if err != nil {
			return err
		}
		return server.Serve(address)
	}

	pair := scenarios[scenario]()
	switch os.Getenv("TEST_WITHOUT_MUX") {
	case "sdkv2":
		plugin.Serve(&plugin.ServeOpts{GRPCProviderFunc: pair.SDK.GRPCProvider, ProviderAddr: address})
		return nil
	case "framework":
		return tf6server.Serve(address, providerserver.NewProtocol6(pair.Framework))
	}
	pair.FrameworkFirst = os.Getenv("TEST_FRAMEWORK_FIRST") != ""
	if os.Getenv("TEST_PROTOCOL") == "5" {
		server, err := pair.V5()
		if err != nil {
			return err
		}
		return server.Serve(address)
	}
	server, err := pair.V6()
	if err != nil {
		return err
	}
	if os.Getenv("TEST_DEBUG") != "" {
		return server.Serve(address, tf6server.WithManagedDebug())
	}
	return server.Serve(address)
}
