package contain

import (
	"fmt"
	"reflect"

	"github.com/providermux/providermux/internal/fault"
)

// Build calls a server's factory, which messages call by the given name. It is
// an error if the factory is nil, returns nil or panics.
func Build[S any](name string, factory func() S) (server S, err error) {
	who := func() string { return "The factory of " + name }
	if factory == nil {
		return server, fault.Combination(fmt.Sprintf("%s is nil. %s", who(), fault.ReportIt))
	}
	err = <-Go(who, func() error {
		server = factory()
		if IsNil(server) {
			return fault.Combination(fmt.Sprintf("%s returned nil. %s", who(), fault.ReportIt))
		}
		return nil
	})
	return server, err
}

// IsNil reports whether a value is nil, or a nil pointer in an interface.
func IsNil[T any](value T) bool {
	v := reflect.ValueOf(value)
	if !v.IsValid() {
		return true
	}
	return v.Kind() == reflect.Pointer && v.IsNil()
}
