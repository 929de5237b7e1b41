package rpctest

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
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
	f := filler{Rand: rand.New(rand.NewPCG(seed, 0)), sparseness: sparseness}
	f.fill(pointer.Elem(), 0)
	return pointer
}

// A filler draws the same random numbers for a message of either protocol, so that one seed gives
// equal messages. The depth that its methods take counts the schema blocks around a value.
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
		*target = either[tftypes.Type](f, tftypes.String, tftypes.Map{ElementType: tftypes.Bool})
	case **tftypes.AttributePath:
		*target = tftypes.NewAttributePath().WithElementKeyInt(f.IntN(99))
	case *tfprotov5.InvokeActionEventType:
		progress := reflect.TypeFor[tfprotov5.ProgressInvokeActionEventType]()
		completed := reflect.TypeFor[tfprotov5.CompletedInvokeActionEventType]()
		v.Set(f.make(either(f, progress, completed), depth))
	case *tfprotov6.InvokeActionEventType:
		progress := reflect.TypeFor[tfprotov6.ProgressInvokeActionEventType]()
		completed := reflect.TypeFor[tfprotov6.CompletedInvokeActionEventType]()
		v.Set(f.make(either(f, progress, completed), depth))
	default:
		f.fillByKind(v, depth)
	}
}

func either[T any](f filler, a, b T) T {
	if f.IntN(2) == 0 {
		return a
	}
	return b
}

func (f filler) fillByKind(v reflect.Value, depth int) {
	typ := v.Type()
	switch v.Kind() {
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
	const maxDepth = 2
	for i := range v.NumField() {
		name := v.Type().Field(i).Name
		field := v.Field(i)
		switch {
		case slices.Contains(sixOnly, name):
			continue
		case name == "BlockTypes":
			if depth < maxDepth {
				f.fill(field, depth+1)
			}
		// A stream cannot be read without its function, nor an event without its type.
		case field.Kind() == reflect.Func, v.Type().Name() == "InvokeActionEvent":
			f.fill(field, depth)
		default:
			f.maybeFill(field, depth)
		}
	}
}

func (f filler) maybeFill(v reflect.Value, depth int) {
	draw := f.Float64()
	if draw >= f.sparseness {
		f.fill(v, depth)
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
			wantsMore := args[0].Call(item)[0].Bool()
			if !wantsMore {
				break
			}
		}
		return nil
	}))
}
