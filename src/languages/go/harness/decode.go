package assay

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"time"
	"unsafe"
)

// decoder turns the judge's values into those of the types that a function declares.
type decoder struct {
	listed   []object
	nodes    []reflect.Value
	given    map[any]int
	unfilled []int
}

func newDecoder(listed []object) *decoder {
	return &decoder{listed: listed, nodes: make([]reflect.Value, len(listed)), given: map[any]int{}}
}

func (d *decoder) arguments(wires []any, function reflect.Type, skipped int) (args []reflect.Value) {
	if function.NumIn() != skipped+len(wires) {
		panic(fault(fmt.Sprintf("the function takes %d arguments, not %d", function.NumIn()-skipped, len(wires))))
	}
	defer func() {
		if recover() != nil {
			panic(refusal(fmt.Sprintf("Assay cannot pass the input to %v.", function)))
		}
	}()
	for index, wire := range wires {
		args = append(args, d.value(wire, function.In(skipped+index)))
	}
	for at := 0; at < len(d.unfilled); at++ {
		d.fill(d.unfilled[at])
	}
	d.unfilled = nil
	return args
}

func (d *decoder) value(wire any, kind reflect.Type) reflect.Value {
	value := reflect.New(kind).Elem()
	d.set(value, wire)
	return value
}

func (d *decoder) set(value reflect.Value, wire any) {
	if tagged, ok := wire.(object); ok {
		d.setTagged(value, tagged)
		return
	}
	text, isText := wire.(string)
	switch {
	case wire == nil:
	case value.Kind() == reflect.Interface:
		value.Set(d.value(wire, naturalType(wire)))
	case value.Kind() == reflect.Pointer:
		value.Set(d.value(wire, value.Type().Elem()).Addr())
	case isText && (value.CanInt() || value.CanUint()):
		value.Set(reflect.ValueOf([]rune(text)[0]).Convert(value.Type()))
	case value.CanInt():
		value.SetInt(int64(integerOf(wire)))
	case value.CanUint():
		value.SetUint(must(strconv.ParseUint(string(wire.(json.Number)), 10, 64)))
	case value.CanFloat():
		value.SetFloat(must(wire.(json.Number).Float64()))
	case !isText && (value.Kind() == reflect.Slice || value.Kind() == reflect.Array):
		items := wire.([]any)
		if value.Kind() == reflect.Slice {
			value.Set(reflect.MakeSlice(value.Type(), len(items), len(items)))
		}
		for index, item := range items {
			d.set(value.Index(index), item)
		}
	default:
		value.Set(reflect.ValueOf(wire).Convert(value.Type()))
	}
}

func (d *decoder) setTagged(value reflect.Value, tagged object) {
	if value.Kind() == reflect.Pointer && tagged["$node"] == nil {
		if tagged["$omitted"] == nil {
			value.Set(d.value(tagged, value.Type().Elem()).Addr())
		}
		return
	}
	for tag, content := range tagged {
		if !strings.HasPrefix(tag, "$") {
			continue
		}
		switch tag {
		case "$omitted":
			panic("Go has no default arguments")
		case "$record":
			for _, pair := range content.([]any) {
				d.set(exposed(value.FieldByName(pair.([]any)[0].(string))), pair.([]any)[1])
			}
		case "$callback":
			value.Set(d.callback(value.Type(), content.([]any), integerOf(tagged["arity"])))
		case "$date":
			moment, err := time.Parse(time.RFC3339, content.(string))
			if err != nil {
				moment = time.UnixMilli(int64(integerOf(tagged["ms"]))).UTC()
			}
			value.Set(reflect.ValueOf(moment))
		case "$duration":
			value.Set(reflect.ValueOf(time.Duration(integerOf(content)) * time.Millisecond))
		case "$node":
			value.Set(d.node(integerOf(content), value.Type()))
		case "$float":
			value.Set(reflect.ValueOf(must(strconv.ParseFloat(content.(string), 64))).Convert(value.Type()))
		case "$bigint":
			d.set(value, json.Number(content.(string)))
		case "$map":
			kind := value.Type()
			if kind.Kind() == reflect.Interface {
				kind = reflect.TypeOf(object{})
			}
			entries := reflect.MakeMap(kind)
			for _, pair := range content.([]any) {
				entries.SetMapIndex(d.value(pair.([]any)[0], kind.Key()), d.value(pair.([]any)[1], kind.Elem()))
			}
			value.Set(entries)
		default:
			d.set(value, content)
		}
	}
}

func (d *decoder) node(index int, pointer reflect.Type) reflect.Value {
	if !d.nodes[index].IsValid() {
		d.nodes[index] = reflect.New(pointer.Elem())
		d.given[d.nodes[index].Interface()] = index
		d.unfilled = append(d.unfilled, index)
	}
	return d.nodes[index]
}

func (d *decoder) fill(index int) {
	for name, wire := range d.listed[index] {
		if name != "$class" {
			d.set(d.nodes[index].Elem().FieldByName(strings.ToUpper(name[:1])+name[1:]), wire)
		}
	}
}

// exposed makes a field of an addressable struct readable and writable, whether or not it is exported.
func exposed(field reflect.Value) reflect.Value {
	return reflect.NewAt(field.Type(), unsafe.Pointer(field.UnsafeAddr())).Elem()
}

// naturalType is what an untyped value becomes.
func naturalType(wire any) reflect.Type {
	number, isNumber := wire.(json.Number)
	if !isNumber {
		return reflect.TypeOf(wire)
	}
	if _, err := number.Int64(); err == nil {
		return reflect.TypeOf(0)
	}
	return reflect.TypeOf(0.0)
}

func integerOf(wire any) int {
	return int(must(wire.(json.Number).Int64()))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
