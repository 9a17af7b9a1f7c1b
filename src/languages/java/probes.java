// Put at the end of a copy of the code whose coverage is measured. See common/writing/probes.ts.
final class AssayProbes {
    private static final java.lang.String JOURNAL = "JOURNAL";
    private static final boolean[] hasRun = new boolean[STATEMENTS];
    private static final int[] times = new int[SITES];
    private static final java.util.List<java.lang.Object> statements = new java.util.ArrayList<>();
    private static final java.util.List<java.lang.Object> comparisons = new java.util.ArrayList<>();

    static synchronized void ran(int statement) {
        if (hasRun[statement]) return;
        hasRun[statement] = true;
        statements.add(statement);
        if (JOURNAL.equals("-")) System.err.println("assay-ran " + statement);
        else if (!JOURNAL.isEmpty()) {
            try (java.io.Writer file = new java.io.FileWriter(JOURNAL, true)) {
                file.write("assay-ran " + statement + "\n");
            } catch (java.io.IOException error) {
                // The statement then counts as one that did not run.
            }
        }
    }

    static synchronized boolean compare(int site, java.lang.Object left, java.lang.Object right) {
        if (times[site]++ < 16) comparisons.add("[" + site + "," + operand(left) + "," + operand(right) + "]");
        return true;
    }

    private static java.lang.Object operand(java.lang.Object value) {
        if (value instanceof Character) return "\"\\u" + Integer.toHexString(0x10000 | (Character) value).substring(1) + "\"";
        return value instanceof java.lang.Number && Math.abs(((java.lang.Number) value).doubleValue()) < 1e15 ? value : null;
    }

    static synchronized String assayreadprobes() {
        java.lang.String readings = "{\"statements\":" + statements + ",\"comparisons\":" + comparisons + "}";
        java.util.Arrays.fill(hasRun, false);
        java.util.Arrays.fill(times, 0);
        statements.clear();
        comparisons.clear();
        return readings;
    }
}
