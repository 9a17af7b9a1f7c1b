// Put at the end of a copy of the code whose coverage is measured. See common/writing/probes.ts.
// It uses nothing of the language that an old module may lack.

const assayJournal = "JOURNAL"

var assayProbes struct {
	assaysync.Mutex
	hasRun      [STATEMENTS]bool
	statements  []int
	comparisons [][]interface{}
	times       [SITES]int
}

func assayNote(line string) {
	if assayJournal == "-" {
		assayos.Stderr.WriteString(line + "\n")
	} else if file, err := assayos.OpenFile(assayJournal, assayos.O_WRONLY|assayos.O_APPEND|assayos.O_CREATE, 0600); err == nil {
		file.WriteString(line + "\n")
		file.Close()
	}
}

func assayRan(statement int) {
	assayProbes.Lock()
	defer assayProbes.Unlock()
	if assayProbes.hasRun[statement] {
		return
	}
	assayProbes.hasRun[statement] = true
	assayProbes.statements = append(assayProbes.statements, statement)
	if assayJournal != "" {
		assayNote(assayfmt.Sprint("assay-ran ", statement))
	}
}

func assayCompare(site int, left, right interface{}) bool {
	assayProbes.Lock()
	defer assayProbes.Unlock()
	if assayProbes.times[site]++; assayProbes.times[site] <= 16 {
		assayProbes.comparisons = append(assayProbes.comparisons, []interface{}{site, assayOperand(left), assayOperand(right)})
	}
	return true
}

func assayOperand(operand interface{}) interface{} {
	value := assayreflect.ValueOf(operand)
	if value.Kind() == assayreflect.String {
		return value.String()
	}
	if value.Kind() >= assayreflect.Int && value.Kind() <= assayreflect.Float64 {
		if number := value.Convert(assayreflect.TypeOf(0.0)).Float(); -1e15 < number && number < 1e15 {
			return number
		}
	}
	return nil
}

func assayreadprobes() string {
	assayProbes.Lock()
	defer assayProbes.Unlock()
	readings, _ := assayjson.Marshal(map[string]interface{}{
		"statements":  append([]int{}, assayProbes.statements...),
		"comparisons": append([][]interface{}{}, assayProbes.comparisons...),
	})
	assayProbes.hasRun, assayProbes.times = [STATEMENTS]bool{}, [SITES]int{}
	assayProbes.statements, assayProbes.comparisons = nil, nil
	return string(readings)
}
