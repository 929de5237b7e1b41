package main

import (
	"strings"
	"testing"
)

func TestMirrorSwapsCode(t *testing.T) {
	const original = `// Package fake6 is served by [tf6server.Serve].
package fake6

import "example.com/tfprotov6"

// ValidateResourceConfig needs Terraform 1.5, and takes 6 calls.
func ValidateResourceConfig(tfprotov6.Schema) {
	V5("other")
	stateStores() // protocol 6 only
}
`
	const want = `// Package fake5 is served by [tf5server.Serve].
package fake5

import "example.com/tfprotov5"

// ValidateResourceTypeConfig needs Terraform 1.5, and takes 6 calls.
func ValidateResourceTypeConfig(tfprotov5.Schema) {
	V6("other")
}
`
	got, err := mirror("fake.go", original)
	if err != nil {
		t.Fatal(err)
	}
	if got != header("fake.go")+want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestMirrorRefusesWhatTheSwapCouldMakeFalse(t *testing.T) {
	for _, test := range []struct{ file, code, want string }{
		{file: "a.go", code: "// Write this:\n//\n//\tV5(\"sdkv2\", factory)", want: `the comment "Write this: V5(`},
		{file: "a.go", code: "// SDKv2 speaks protocol 5.", want: "the comment"},
		{file: "a.go", code: "// SDKv2 speaks protocol\n// 5.", want: "the comment"},
		{file: "a.go", code: "// Protocol version 6 has state stores.", want: "the comment"},
		{file: "a.go", code: "/* A [tfprotov6.Schema] may be nested. */", want: "the comment"},
		{file: "a.go", code: "var x int // tf5server.Serve would refuse it", want: "the comment"},
		{file: "a.go", code: `const advice = "use tf6muxserver"`, want: `the string "use tf6muxserver"`},
		{file: "a_test.go", code: "// Only v6 has nested attributes.", want: "the comment"},
		{file: "a_test.go", code: `func ExampleNew() { V5("sdkv2", fake.V5) }`, want: "the example ExampleNew"},
	} {
		_, err := mirror(test.file, "package p\n\n"+test.code+"\n")
		if err == nil || !strings.Contains(err.Error(), test.file+": cannot mirror "+test.want) {
			t.Errorf("%s\ngot %v, want it to name %s", test.code, err, test.want)
		}
	}
}
