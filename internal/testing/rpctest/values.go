package rpctest

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// sixOnly lists the fields that protocol 5 lacks.
var sixOnly = []string{"NestedType", "StateStoreSchemas", "StateStores"}

// Fill sets every field below a pointer, except those that protocol 5 lacks, to a
// value that follows from the seed. With the chance sparseness it leaves one zero.
func Fill(pointer reflect.Value, seed uint64, sparseness float64) reflect.Value {
	f := filler{rand.New(rand.NewPCG(seed, 0)), sparseness}
	f.fill(pointer.Elem(), 0)
	return pointer
}

type filler struct {
	*rand.Rand
	sparseness float64
}

func (f filler) make(typ reflect.Type, depth int) reflect.Value {
	v := reflect.New(typ).Elem()
	f.fill(v, depth)
	return v
}

func (f filler) fill(v reflect.Value, depth int) {
	switch target := v.Addr().Interface().(type) {
	case *time.Time:
		*target = time.Unix(f.Int64N(1e9), 0)
	case *tftypes.Type:
		*target = []tftypes.Type{tftypes.String, tftypes.Map{ElementType: tftypes.Bool}}[f.IntN(2)]
	case **tftypes.AttributePath:
		*target = tftypes.NewAttributePath().WithElementKeyInt(f.IntN(99))
	case *tfprotov5.InvokeActionEventType:
		v.Set(f.make(f.either(reflect.TypeFor[tfprotov5.ProgressInvokeActionEventType](), reflect.TypeFor[tfprotov5.CompletedInvokeActionEventType]()), depth))
	case *tfprotov6.InvokeActionEventType:
		v.Set(f.make(f.either(reflect.TypeFor[tfprotov6.ProgressInvokeActionEventType](), reflect.TypeFor[tfprotov6.CompletedInvokeActionEventType]()), depth))
	default:
		f.fillByKind(v, depth)
	}
}

func (f filler) either(a, b reflect.Type) reflect.Type { return []reflect.Type{a, b}[f.IntN(2)] }

func (f filler) fillByKind(v reflect.Value, depth int) {
	switch typ := v.Type(); v.Kind() {
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Int32: // an enumeration
		v.SetInt(1 + f.Int64N(2))
	case reflect.Int64:
		v.SetInt(1 + f.Int64N(1000))
	case reflect.Uint8:
		v.SetUint(f.Uint64N(128))
	case reflect.String:
		v.SetString(fmt.Sprint("s", f.Uint32()))
	case reflect.Pointer:
		v.Set(f.make(typ.Elem(), depth).Addr())
	case reflect.Slice:
		v.Set(reflect.Append(v, f.make(typ.Elem(), depth), f.make(typ.Elem(), depth)))
	case reflect.Map:
		v.Set(reflect.MakeMap(typ))
		v.SetMapIndex(f.make(typ.Key(), depth), f.make(typ.Elem(), depth))
	case reflect.Struct:
		f.fillStruct(v, depth)
	case reflect.Func:
		f.fillStream(v, depth)
	default:
		panic("rpctest: cannot fill a " + typ.String())
	}
}

func (f filler) fillStruct(v reflect.Value, depth int) {
	for i := range v.NumField() {
		switch name := v.Type().Field(i).Name; {
		case slices.Contains(sixOnly, name), name == "BlockTypes" && depth == 2:
		case name == "BlockTypes":
			f.fill(v.Field(i), depth+1)
		case v.Field(i).Kind() == reflect.Func, v.Type().Name() == "InvokeActionEvent", f.Float64() >= f.sparseness:
			f.fill(v.Field(i), depth)
		}
	}
}

func (f filler) fillStream(v reflect.Value, depth int) {
	yield := v.Type().In(0)
	items := make([][]reflect.Value, 6)
	for i := range items {
		for argument := range yield.NumIn() {
			items[i] = append(items[i], f.make(yield.In(argument), depth))
		}
	}
	v.Set(reflect.MakeFunc(v.Type(), func(args []reflect.Value) []reflect.Value {
		for _, item := range items {
			if !args[0].Call(item)[0].Bool() {
				break
			}
		}
		return nil
	}))
}

// Flatten returns every value below v that is not zero, by its path. Equal
// messages of the two protocols give equal maps. Streams are read.
func Flatten(v reflect.Value) map[string]string {
	fields := map[string]string{}
	walk("", v, fields, func(reflect.Value) {})
	return fields
}

func walk(path string, v reflect.Value, fields map[string]string, visit func(reflect.Value)) {
	if !v.IsValid() || v.IsZero() {
		return
	}
	switch leaf := v.Interface().(type) {
	case time.Time, tftypes.Type, *tftypes.AttributePath, []byte:
		fields[path] = fmt.Sprint(leaf)
		return
	}
	switch v.Kind() {
	case reflect.Pointer:
		walk(path, v.Elem(), fields, visit)
	case reflect.Interface:
		fields[path] = v.Elem().Type().Name()
		walk(path, v.Elem(), fields, visit)
	case reflect.Struct:
		visit(v)
		for i := range v.NumField() {
			walk(strings.TrimPrefix(path+"."+v.Type().Field(i).Name, "."), v.Field(i), fields, visit)
		}
	case reflect.Slice:
		for i := range v.Len() {
			walk(fmt.Sprintf("%s[%d]", path, i), v.Index(i), fields, visit)
		}
	case reflect.Map:
		for key, value := range v.Seq2() {
			fields[fmt.Sprintf("%s[%v]", path, key)] = "present"
			walk(fmt.Sprintf("%s[%v]", path, key), value, fields, visit)
		}
	case reflect.Func:
		count := 0
		v.Call([]reflect.Value{reflect.MakeFunc(v.Type().In(0), func(item []reflect.Value) []reflect.Value {
			walk(fmt.Sprintf("%s[%d]", path, count), item[0], fields, visit)
			count++
			return []reflect.Value{reflect.ValueOf(true)}
		})})
	default:
		fields[path] = fmt.Sprint(v)
	}
}
