package check

// Reading the structs of an SDKv2 provider. It takes reflection, since the root module does not
// import SDKv2.

import (
	"reflect"
	"slices"
	"strings"

	"github.com/providermux/providermux/internal/schema/tree"
)

const (
	sdkPackage      = "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	frameworkModule = "github.com/hashicorp/terraform-plugin-framework/"

	// maxWrappers is how many structs deep an SDKv2 server may lie in a member's own.
	maxWrappers = 6
)

// providerArguments returns the Schema map of the SDKv2 provider that a server serves, or the
// zero Value if it serves none.
//
// An SDKv2 server passes, and so does a wrapper around one. A member that only holds the SDKv2
// provider, to borrow its client, does not: it serves a block of its own.
func providerArguments(server reflect.Value, depth int) reflect.Value {
	server = indirect(server)
	if server.Kind() != reflect.Struct || depth == 0 {
		return reflect.Value{}
	}
	// The framework serves its own block, whatever its provider holds.
	if strings.HasPrefix(server.Type().PkgPath(), frameworkModule) {
		return reflect.Value{}
	}
	// The provider's meta may lead anywhere, even to a server.
	if isFromSDK(server, "Provider") {
		return reflect.Value{}
	}

	for i := range server.NumField() {
		field := indirect(server.Field(i))
		if isFromSDK(server, "GRPCProviderServer") && isFromSDK(field, "Provider") {
			return field.FieldByName("Schema")
		}
		if arguments := providerArguments(field, depth-1); arguments.IsValid() {
			return arguments
		}
	}
	return reflect.Value{}
}

// requiredWithDefaultFunc returns the sorted paths of such arguments in a map[string]*schema.Schema.
func requiredWithDefaultFunc(parent string, arguments reflect.Value) []string {
	if !arguments.IsValid() {
		return nil
	}
	var paths []string
	for name, pointer := range arguments.Seq2() {
		path := tree.Join(parent, name.String())
		argument := pointer.Elem()
		required := argument.FieldByName("Required").Bool()
		hasDefaultFunc := !argument.FieldByName("DefaultFunc").IsNil()
		if required && hasDefaultFunc {
			paths = append(paths, path)
		}
		block := indirect(argument.FieldByName("Elem"))
		if isFromSDK(block, "Resource") {
			paths = append(paths, requiredWithDefaultFunc(path, blockArguments(block))...)
		}
	}
	slices.Sort(paths)
	return paths
}

// blockArguments returns the arguments of a schema.Resource, from its SchemaFunc or its Schema.
func blockArguments(block reflect.Value) reflect.Value {
	if !block.CanAddr() {
		return reflect.Value{} // SDKv2 takes only a *Resource as a block
	}
	// reflect calls no function that was reached through an unexported field, so this makes a
	// new pointer to the same struct.
	block = reflect.NewAt(block.Type(), block.Addr().UnsafePointer()).Elem()

	schemaFunc := block.FieldByName("SchemaFunc") // early releases of SDKv2 lack it
	if schemaFunc.IsValid() && !schemaFunc.IsNil() {
		return schemaFunc.Call(nil)[0]
	}
	return block.FieldByName("Schema")
}

// indirect follows pointers and interfaces. A nil one leads to the zero Value.
func indirect(v reflect.Value) reflect.Value {
	for v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	return v
}

func isFromSDK(v reflect.Value, typeName string) bool {
	if !v.IsValid() {
		return false
	}
	return v.Type().PkgPath() == sdkPackage && v.Type().Name() == typeName
}
