// Follows probes.go in a copy of the code whose calls are recorded. common/writing/probes.ts describes a record.

var assayCalls struct {
	assaysync.Mutex
	depth  int
	counts map[string]int
	seen   map[string]bool
}

// assayDescribe runs none of the value's own code, but for an error's message.
func assayDescribe(value assayreflect.Value, room *int, depth int) interface{} {
	if !value.IsValid() {
		return nil
	}
	object := map[string]interface{}{"$class": value.Type().Name()}
	kind := value.Kind()
	if *room--; *room < 0 || depth > 8 {
		return object
	}
	if (kind == assayreflect.Ptr || kind == assayreflect.Interface) && value.IsNil() {
		return nil
	}
	switch known := value.Interface().(type) {
	case error:
		return map[string]interface{}{"$class": "error", "message": known.Error()}
	case interface{ UnixNano() int64 }:
		return known
	}
	switch {
	case kind == assayreflect.Ptr || kind == assayreflect.Interface:
		return assayDescribe(value.Elem(), room, depth+1)
	case kind == assayreflect.Bool:
		return value.Bool()
	case kind == assayreflect.String:
		return value.String()
	case kind >= assayreflect.Int && kind <= assayreflect.Float64:
		return assayOperand(value.Interface())
	case (kind == assayreflect.Slice || kind == assayreflect.Array) && value.Len() < 300:
		items := make([]interface{}, value.Len())
		for at := range items {
			items[at] = assayDescribe(value.Index(at), room, depth+1)
		}
		return items
	case kind == assayreflect.Map && value.Len() < 300:
		delete(object, "$class")
		for _, key := range value.MapKeys() {
			share := 50
			object[assayfmt.Sprint(key)] = assayDescribe(value.MapIndex(key), &share, depth+3)
		}
	case kind == assayreflect.Struct:
		for at := 0; at < value.NumField(); at++ {
			if field := value.Type().Field(at); field.PkgPath == "" {
				object[field.Name] = assayDescribe(value.Field(at), room, depth+1)
			}
		}
	}
	return object
}

func assayDescribeAll(values []interface{}) []interface{} {
	described := make([]interface{}, len(values))
	for at, value := range values {
		room := 1000
		described[at] = assayDescribe(assayreflect.ValueOf(value), &room, 0)
	}
	return described
}

// assayRecord gives what is to be deferred with the addresses of the results.
func assayRecord(name string, self interface{}, args ...interface{}) func(...interface{}) {
	assayCalls.Lock()
	if assayCalls.counts == nil {
		assayCalls.counts, assayCalls.seen = map[string]int{}, map[string]bool{}
	}
	assayCalls.depth++
	assayCalls.counts[name]++
	isInner, isRecorded := assayCalls.depth > 1, assayCalls.counts[name] <= 1000
	assayCalls.Unlock()
	state := func() map[string]interface{} {
		if !isRecorded {
			return nil
		}
		return map[string]interface{}{"self": assayDescribeAll([]interface{}{self}), "args": assayDescribeAll(args)}
	}
	record := state()
	return func(results ...interface{}) {
		outcome := state()
		if isRecorded {
			outcome["result"] = assayDescribeAll(results)
			record["name"], record["isInner"], record["outcome"] = name, isInner, outcome
		}
		line, _ := assayjson.Marshal(record)
		assayCalls.Lock()
		defer assayCalls.Unlock()
		assayCalls.depth--
		if isRecorded && !assayCalls.seen[string(line)] {
			assayCalls.seen[string(line)] = true
			assayNote(string(line))
		}
	}
}
