// Package twins proves package sdkcompat against SDKv2. Each resource type is described once,
// and built both on SDKv2 and on the framework, as docs/migration.md says to port it.
package twins

import (
	"crypto/sha256"
	"fmt"
	"strings"
)

// An arg describes an argument or a block in SDKv2's terms.
type arg struct {
	kind      string // a key of kinds, or "list block" or "set block"
	required  bool
	computed  bool // Optional and Computed
	readOnly  bool
	writeOnly bool
	forceNew  bool
	byDefault any
	inSet     bool // its default is ported with sdkcompat.Default
	suppress  func(stored, configured string) bool
	stateFunc func(string) string
	nested    args
}

type args map[string]arg

// kinds has the ways to write each type of argument: an empty value, a set one, and another.
var kinds = map[string][]string{
	"string": {`""`, `"a"`, `"b"`},
	"bool":   {`false`, `true`},
	"int":    {`0`, `1`, `2`},
	"float":  {`0`, `0.1`, `0.2`},
	"list":   {`[]`, `["a"]`, `["a", "b"]`},
	"set":    {`[]`, `["a"]`, `["b"]`},
	"map":    {`{}`, `{ a = "1" }`, `{ a = "1", b = "" }`, `{ a = "1", b = null }`, `{ b = null }`},
}

var places = []string{"top", "list", "set"}

// matrixType names the type that has one argument, called value, of this kind in this place.
func matrixType(kind, place string, forceNew bool) string {
	return fmt.Sprintf("twin_%s_%s_%t", place, kind, forceNew)
}

func digest(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

// The API derives a block's ref from its port and note, so a stale one fails the apply.
func refOf(port int64, note string) string { return fmt.Sprintf("%d/%s", port, note) }

var rule = args{
	"port":     {kind: "int", required: true},
	"note":     {kind: "string"},
	"zone":     {kind: "string", forceNew: true},
	"protocol": {kind: "string", byDefault: "tcp", inSet: true},
	"sources":  {kind: "set"},
	"ref":      {kind: "string", readOnly: true},
}

var resourceTypes = func() map[string]args {
	types := map[string]args{
		"twin_rules_list": {"rule": {kind: "list block", nested: rule}},
		"twin_rules_set":  {"rule": {kind: "set block", nested: rule}},
		"twin_fixed_list": {"rule": {kind: "list block", forceNew: true, nested: rule}},
		"twin_fixed_set":  {"rule": {kind: "set block", forceNew: true, nested: rule}},
		"twin_nested": {"group": {kind: "list block", nested: args{
			"tier": {kind: "string", byDefault: "basic", forceNew: true},
			"rule": {kind: "set block", nested: rule},
		}}},
		// This one has the framework's Default in a set, which KeepEmpty can put right as long as no two elements collide.
		"twin_listeners": {"rule": {kind: "set block", nested: args{
			"port":     rule["port"],
			"note":     rule["note"],
			"sources":  rule["sources"],
			"ref":      rule["ref"],
			"protocol": {kind: "string", byDefault: "tcp"},
		}}},
		"twin_hosts": {"host": {kind: "set block", nested: args{
			"name": {kind: "string", required: true, stateFunc: strings.ToLower},
			"note": {kind: "string"},
		}}},
		"twin_server": {
			"note":     {kind: "string"},
			"owner":    {kind: "string", suppress: strings.EqualFold},
			"image":    {kind: "string", suppress: strings.EqualFold, forceNew: true},
			"seed":     {kind: "string", suppress: func(_, configured string) bool { return configured == "" }},
			"script":   {kind: "string", stateFunc: digest, forceNew: true},
			"region":   {kind: "string", stateFunc: strings.ToLower, computed: true, forceNew: true},
			"size":     {kind: "int", byDefault: 1},
			"backups":  {kind: "bool", byDefault: false, forceNew: true},
			"password": {kind: "string", writeOnly: true},
		},
	}
	for kind := range kinds {
		for _, forceNew := range []bool{false, true} {
			value := arg{kind: kind, forceNew: forceNew}
			block := args{"port": {kind: "int", required: true}, "value": value}
			types[matrixType(kind, "top", forceNew)] = args{"value": value}
			types[matrixType(kind, "list", forceNew)] = args{"block": {kind: "list block", nested: block}}
			types[matrixType(kind, "set", forceNew)] = args{"block": {kind: "set block", nested: block}}
		}
	}
	for _, arguments := range types {
		// With sparse set, the old Read stores nothing and the port's API returns null for what
		// is empty. Without it, both spell what is not set as an empty value.
		arguments["sparse"] = arg{kind: "bool"}
		// Every update changes the revision, so it must be unknown in exactly those plans.
		arguments["revision"] = arg{kind: "int", readOnly: true}
	}
	return types
}()
