package rpctest

import (
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// Flatten returns every value below v that is not zero, by its path. Equal
// messages of the two protocols give equal maps. Streams are read.
func Flatten(v reflect.Value) map[string]string {
	f := flattener{fields: map[string]string{}}
	f.walk("", v)
	return f.fields
}

// A flattener goes through a message once, since a stream can be read only once.
type flattener struct {
	fields map[string]string
	// onStruct, if set, is called with each struct on the way.
	onStruct func(reflect.Value)
}

func (f flattener) walk(path string, v reflect.Value) {
	if !v.IsValid() || v.IsZero() {
		return
	}
	switch leaf := v.Interface().(type) {
	case time.Time, tftypes.Type, *tftypes.AttributePath, []byte:
		f.fields[path] = fmt.Sprint(leaf)
		return
	}
	switch v.Kind() {
	case reflect.Pointer:
		f.walk(path, v.Elem())
	case reflect.Interface:
		f.fields[path] = v.Elem().Type().Name()
		f.walk(path, v.Elem())
	case reflect.Struct:
		f.walkStruct(path, v)
	case reflect.Slice:
		for i := range v.Len() {
			f.walk(fmt.Sprintf("%s[%d]", path, i), v.Index(i))
		}
	case reflect.Map:
		for key, entry := range v.Seq2() {
			entryPath := fmt.Sprintf("%s[%v]", path, key)
			f.fields[entryPath] = "present" // even if the entry is zero
			f.walk(entryPath, entry)
		}
	case reflect.Func:
		f.walkStream(path, v)
	default:
		f.fields[path] = fmt.Sprint(v)
	}
}

func (f flattener) walkStruct(path string, v reflect.Value) {
	if f.onStruct != nil {
		f.onStruct(v)
	}
	for i := range v.NumField() {
		fieldPath := strings.TrimPrefix(path+"."+v.Type().Field(i).Name, ".")
		f.walk(fieldPath, v.Field(i))
	}
}

// walkStream reads an iterator to its end.
func (f flattener) walkStream(path string, stream reflect.Value) {
	count := 0
	yield := reflect.MakeFunc(stream.Type().In(0), func(item []reflect.Value) []reflect.Value {
		f.walk(fmt.Sprintf("%s[%d]", path, count), item[0])
		count++
		return []reflect.Value{reflect.ValueOf(true)}
	})
	stream.Call([]reflect.Value{yield})
}
