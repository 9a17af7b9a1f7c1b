// Put at the end of a copy of the code whose coverage is measured. See common/writing/probes.ts.
object AssayProbes {
    private val journal = "JOURNAL"
    private val hasRun = BooleanArray(STATEMENTS)
    private val times = IntArray(SITES)
    private val comparisons = ArrayList<String>()

    @Synchronized
    fun ran(statement: Int) {
        if (hasRun[statement]) return
        hasRun[statement] = true
        if (journal == "-") System.err.println("assay-ran $statement")
        else if (journal != "") java.io.File(journal).appendText("assay-ran $statement\n")
    }

    @Synchronized
    fun compare(site: Int, left: Any?, right: Any?): Boolean {
        if (times[site]++ < 16) comparisons.add("[$site,${operand(left)},${operand(right)}]")
        return true
    }

    private fun operand(value: Any?): Any? {
        if (value is Number) return if (Math.abs(value.toDouble()) < 1e15) value else null
        if (value !is String && value !is Char) return null
        return value.toString().map { "\\u" + it.code.toString(16).padStart(4, '0') }.joinToString("", "\"", "\"")
    }

    @Synchronized
    fun read(): String {
        val readings = "{\"statements\":${hasRun.indices.filter { hasRun[it] }},\"comparisons\":$comparisons}"
        hasRun.fill(false)
        times.fill(0)
        comparisons.clear()
        return readings
    }
}

fun assayreadprobes(): String = AssayProbes.read()
