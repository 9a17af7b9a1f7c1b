// Put at the end of a copy of the code whose coverage is measured. See common/writing/probes.ts.
static class AssayProbes
{
    static readonly string journal = "JOURNAL";
    static readonly bool[] hasRun = new bool[STATEMENTS];
    static readonly int[] times = new int[SITES];
    static readonly global::System.Collections.Concurrent.ConcurrentQueue<string> comparisons = new();

    /// <summary>It is false, so that it can stand before an expression as a condition.</summary>
    public static bool Ran(int statement)
    {
        if (!hasRun[statement] && journal == "-") global::System.Console.Error.WriteLine("assay-ran " + statement);
        hasRun[statement] = true;
        return false;
    }

    public static bool Compare(int site, object left, object right)
    {
        if (times[site]++ < 16) comparisons.Enqueue($"[{site},{Operand(left)},{Operand(right)}]");
        return true;
    }

    static string Operand(object value) => value switch
    {
        string or char => "\"" + string.Concat(value.ToString().Select(it => $"\\u{(int)it:x4}")) + "\"",
        int or long or uint or short or byte or double or float or decimal when global::System.Convert.ToDouble(value) is > -1e15 and < 1e15 =>
            global::System.FormattableString.Invariant($"{value}"),
        _ => "null",
    };

    public static string assayreadprobes()
    {
        var statements = Enumerable.Range(0, hasRun.Length).Where(at => hasRun[at]);
        var readings = $"{{\"statements\":[{string.Join(',', statements)}],\"comparisons\":[{string.Join(',', comparisons)}]}}";
        global::System.Array.Clear(hasRun);
        global::System.Array.Clear(times);
        comparisons.Clear();
        return readings;
    }
}
