// Package assay serves the judge's requests, replying on standard output. See protocol.ts.
package assay

import (
	"bufio"
	"bytes"
	"encoding/json"
	"log"
	"os"
	"reflect"
	"runtime/debug"
	"strconv"
	"time"
)

// Entry is a function that requests may call. A method takes its instance as its first parameter.
type Entry struct {
	Kind   string
	Target any
	// Chains says that its result is the instance for the calls that follow.
	Chains bool
}

type object = map[string]any

type request struct {
	Calls [][2]any
	Nodes []object
	Watch *int
	Observes bool
}

const stackBytes = 256 << 20

var (
	requests = os.Stdin
	replies  = os.Stdout
	instance reflect.Value
)

// This runs before the solution's globals can capture the streams.
func init() {
	os.Stdout = os.Stderr
	os.Stdin, _ = os.Open(os.DevNull)
	if os.Getenv("ASSAY_OBSERVED") != "" {
		os.Stderr, _ = os.OpenFile(os.DevNull, os.O_WRONLY, 0)
		log.SetOutput(os.Stderr)
	}
	debug.SetMaxStack(stackBytes)
}

// Serve never returns.
func Serve(entries []Entry) {
	reader := json.NewDecoder(bufio.NewReader(requests))
	reader.UseNumber()
	writer := json.NewEncoder(replies)
	for reply := (object{}); writer.Encode(reply) == nil; {
		var next request
		if reader.Decode(&next) != nil {
			break
		}
		reply = answer(next, entries)
	}
	os.Exit(0)
}

func answer(request request, entries []Entry) (reply object) {
	defer func() {
		if cause := recover(); cause != nil {
			reply = failure(cause)
		}
	}()
	in := newDecoder(request.Nodes)
	out := &encoder{given: in.given, nodes: []object{}}
	results := []any{}
	var args []reflect.Value
	var given []any
	var spent time.Duration
	for _, call := range request.Calls {
		entry := entries[integerOf(call[0])]
		target := reflect.ValueOf(entry.Target)
		var receiver []reflect.Value
		if entry.Kind == "method" {
			receiver = append(receiver, instance)
		}
		args = in.arguments(call[1].([]any), target.Type(), len(receiver))
		if request.Observes {
			given = out.arguments(args)
		}
		began := time.Now()
		returned := invoke(target, append(receiver, args...))
		spent += time.Since(began)
		if entry.Kind == "constructor" || entry.Chains {
			instance, returned = pointerTo(returned[0]), nil
		}
		results = append(results, out.results(returned))
	}
	reply = object{"results": results, "ms": spent.Seconds() * 1000, "kb": peakKb()}
	if request.Watch != nil {
		reply["watched"] = out.results(args[*request.Watch:][:1])
	}
	if request.Observes {
		reply["given"], reply["arguments"] = given, out.arguments(args)
	}
	reply["nodes"] = out.nodes
	return reply
}

// invoke treats a last result of type error as other languages treat an exception.
func invoke(target reflect.Value, args []reflect.Value) []reflect.Value {
	call := target.Call
	if target.Type().IsVariadic() {
		call = target.CallSlice
	}
	returned := call(args)
	last := len(returned) - 1
	if last < 0 || returned[last].Type() != reflect.TypeOf((*error)(nil)).Elem() {
		return returned
	}
	if !returned[last].IsNil() {
		panic(returnedError{returned[last].Interface().(error)})
	}
	return returned[:last]
}

func pointerTo(value reflect.Value) reflect.Value {
	if value.Kind() == reflect.Pointer {
		return value
	}
	pointer := reflect.New(value.Type())
	pointer.Elem().Set(value)
	return pointer
}

// peakKb is zero where the system does not tell.
func peakKb() int {
	status, _ := os.ReadFile("/proc/self/status")
	_, rest, _ := bytes.Cut(status, []byte("VmHWM:"))
	digits, _, _ := bytes.Cut(rest, []byte("kB"))
	kb, _ := strconv.Atoi(string(bytes.TrimSpace(digits)))
	return kb
}
