package assay

import (
	"math"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
)

const mostDepth = 200

// encoder takes snapshots of results, so that a later call cannot change an earlier one.
type encoder struct {
	given    map[any]int
	nodes    []object
	indexes  map[any]int
	unlisted []reflect.Value
}

// results writes several values as a tuple.
func (e *encoder) results(values []reflect.Value) any {
	e.indexes = map[any]int{}
	wires := make([]any, len(values))
	for index, value := range values {
		wires[index] = e.value(value, 0)
	}
	for at := 0; at < len(e.unlisted); at++ {
		e.list(e.unlisted[at])
	}
	e.unlisted = nil
	switch len(wires) {
	case 0:
		return nil
	case 1:
		return wires[0]
	}
	return wires
}

// arguments leaves out functions, which could not be written without being called.
func (e *encoder) arguments(values []reflect.Value) []any {
	wires := make([]any, len(values))
	for index, value := range values {
		if value.Kind() != reflect.Func {
			wires[index] = e.results([]reflect.Value{value})
		}
	}
	return wires
}

func (e *encoder) value(value reflect.Value, depth int) any {
	if depth > mostDepth {
		panic(fault("the result contains itself, or is nested too deeply"))
	}
	switch value.Kind() {
	case reflect.Invalid:
		return nil
	case reflect.Slice, reflect.Array:
		items := make([]any, value.Len())
		for index := range items {
			items[index] = e.value(value.Index(index), depth+1)
		}
		return items
	case reflect.Map:
		pairs := []any{}
		for entry := value.MapRange(); entry.Next(); {
			pairs = append(pairs, []any{e.value(entry.Key(), depth+1), e.value(entry.Value(), depth+1)})
		}
		return object{"$map": pairs}
	case reflect.Pointer, reflect.Interface:
		if target := value.Elem(); value.Kind() == reflect.Pointer && isNode(target) {
			return e.referTo(value)
		}
		return e.value(value.Elem(), depth+1)
	case reflect.Float32, reflect.Float64:
		if number := value.Float(); math.IsNaN(number) || math.IsInf(number, 0) {
			return object{"$float": strings.Replace(strconv.FormatFloat(number, 'g', -1, 64), "Inf", "Infinity", 1)}
		}
	case reflect.Struct:
		return e.record(value, depth)
	case reflect.Func, reflect.Chan:
		return e.yielded(value, depth)
	case reflect.Complex64, reflect.Complex128:
		return object{"$opaque": value.Type().String()}
	// A named type may have its own idea of JSON.
	case reflect.String:
		return value.String()
	}
	if value.Type() == reflect.TypeOf(time.Duration(0)) {
		return object{"$duration": float64(value.Int()) / 1e6}
	}
	if value.CanInt() {
		return value.Int()
	}
	return value.Interface()
}

// record writes a struct's exported fields, or all of them if it exports none.
func (e *encoder) record(value reflect.Value, depth int) any {
	if moment, ok := value.Interface().(time.Time); ok {
		return object{"$date": moment.Format(time.RFC3339Nano)}
	}
	if number, ok := pointerTo(value).Interface().(*big.Int); ok {
		return number
	}
	if path := value.Type().PkgPath(); isStandard(path) {
		return object{"$opaque": value.Type().String()}
	}
	fields := slices.DeleteFunc(reflect.VisibleFields(value.Type()), func(field reflect.StructField) bool { return field.Anonymous })
	hasExported := slices.ContainsFunc(fields, reflect.StructField.IsExported)
	addressable := pointerTo(value).Elem()
	pairs := []any{}
	for _, field := range fields {
		if inner, err := addressable.FieldByIndexErr(field.Index); err == nil && (field.IsExported() || !hasExported) {
			pairs = append(pairs, []any{field.Name, e.value(exposed(inner), depth+1)})
		}
	}
	return object{"$record": pairs}
}

// isStandard relies on the harness being built inside the program's module, whose name may have no dot in it.
func isStandard(path string) bool {
	top, _, _ := strings.Cut(path, "/")
	module, _, _ := strings.Cut(reflect.TypeOf(Entry{}).PkgPath(), "/")
	return path != "" && path != "main" && top != module && !strings.Contains(top, ".")
}

// yielded lists what a channel sends until it is closed, or what an iterator yields.
func (e *encoder) yielded(value reflect.Value, depth int) any {
	items := []any{}
	kind := value.Type()
	switch {
	case value.IsNil():
		return nil
	case kind.Kind() == reflect.Chan:
		for item, ok := value.Recv(); ok; item, ok = value.Recv() {
			items = append(items, e.value(item, depth+1))
		}
	case kind.PkgPath() == "iter" && kind.In(0).NumIn() == 1:
		value.Call([]reflect.Value{reflect.MakeFunc(kind.In(0), func(args []reflect.Value) []reflect.Value {
			items = append(items, e.value(args[0], depth+1))
			return []reflect.Value{reflect.ValueOf(true)}
		})})
	default:
		return object{"$opaque": kind.String()}
	}
	return items
}

func isNode(value reflect.Value) bool {
	return value.Kind() == reflect.Struct && strings.HasSuffix(value.Type().Name(), "Node") && value.FieldByName("Val").IsValid()
}

func (e *encoder) referTo(node reflect.Value) object {
	if _, known := e.indexes[node.Interface()]; !known {
		e.indexes[node.Interface()] = len(e.nodes)
		e.nodes = append(e.nodes, object{})
		e.unlisted = append(e.unlisted, node)
	}
	return object{"$node": e.indexes[node.Interface()]}
}

func (e *encoder) list(node reflect.Value) {
	listing := e.nodes[e.indexes[node.Interface()]]
	for at := 0; at < node.Elem().NumField(); at++ {
		if field := node.Elem().Type().Field(at); field.IsExported() {
			listing[strings.ToLower(field.Name[:1])+field.Name[1:]] = e.value(node.Elem().Field(at), 0)
		}
	}
	if index, wasGiven := e.given[node.Interface()]; wasGiven {
		listing["$was"] = index
	}
}
