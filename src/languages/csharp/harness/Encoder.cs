using System.Collections;
using System.Globalization;
using System.Numerics;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text;
using System.Text.Json;

namespace Assay;

/// <summary>Writes results as JSON. Each is a snapshot, so that a later call cannot change an earlier result.</summary>
sealed class Encoder
{
    const int MostDepth = 200;
    const string Moment = "yyyy-MM-ddTHH:mm:ss.FFFFFFF";

    /// <summary>The listings of the nodes that results refer to.</summary>
    public readonly List<string> Nodes = new();

    readonly HashSet<string> nodeFields;
    readonly Dictionary<object, int> given;
    readonly Dictionary<object, int> indexes = new(ReferenceEqualityComparer.Instance);
    readonly Stack<object> unlisted = new();

    public Encoder(HashSet<string> nodeFields, Dictionary<object, int> given) => (this.nodeFields, this.given) = (nodeFields, given);

    public static string Quoted(string text)
    {
        var json = new StringBuilder("\"");
        foreach (char c in text) _ = c is >= ' ' and <= '~' and not '"' and not '\\' ? json.Append(c) : json.Append($"\\u{(int)c:x4}");
        return json.Append('"').ToString();
    }

    /// <summary>A solution's own node class may have properties, and capitals.</summary>
    public static string NodeFieldName(FieldInfo field) => JsonNamingPolicy.CamelCase.ConvertName(Records.NameOf(field));

    public string Encode(object value)
    {
        indexes.Clear();
        var json = Write(value, 0);
        while (unlisted.Count > 0) List(unlisted.Pop());
        return json;
    }

    string Write(object value, int depth) => value switch
    {
        _ when depth > MostDepth => throw new InvalidOperationException("The result contains itself, or is nested too deeply."),
        null => "null",
        bool truth => truth ? "true" : "false",
        string or char or StringBuilder or Guid => Quoted(value.ToString()),
        double or float when !double.IsFinite(Convert.ToDouble(value)) => Tagged("$float", Quoted(Text(value))),
        Enum member when Enum.IsDefined(member.GetType(), member) => $"{{\"$enum\":{Quoted(member.ToString())},\"value\":{member:D}}}",
        Enum member => member.ToString("D"),
        decimal or BigInteger => Text(value),
        _ when value.GetType().IsPrimitive => Text(value),
        TimeSpan span => Tagged("$duration", ((long)span.TotalMilliseconds).ToString()),
        DateOnly => Tagged("$date", Quoted(Text(value, "yyyy-MM-dd"))),
        DateTime => Tagged("$date", Quoted(Text(value, Moment))),
        DateTimeOffset => Tagged("$date", Quoted(Text(value, Moment + "zzz"))),
        Array when value.GetType() == typeof(byte[]) => Tagged("$bytes", WriteAll((Array)value, depth)),
        Array { Rank: 2 } grid => WriteAll(Enumerable.Range(0, grid.GetLength(0)).Select(row => Enumerable.Range(0, grid.GetLength(1)).Select(column => grid.GetValue(row, column))), depth),
        ITuple tuple => WriteAll(Enumerable.Range(0, tuple.Length).Select(at => tuple[at]), depth),
        IDictionary map => Tagged("$map", WriteAll(map, depth)),
        IEnumerable items => items.GetType().GetInterface("ISet`1") == null ? WriteAll(items, depth) : Tagged("$set", WriteAll(items, depth)),
        _ => WriteObject(value, value.GetType(), depth),
    };

    string WriteObject(object value, Type type, int depth)
    {
        if (type == typeof(DictionaryEntry) || type.Name == "KeyValuePair`2") return WriteAll(Records.FieldsOf(type).Select(field => field.GetValue(value)), depth);
        if (type.Assembly.GetName().Name != "program" || value is Delegate) return Tagged("$opaque", Quoted(type.Name));
        var linked = NodeFieldsOf(type).Select(NodeFieldName).ToList();
        if (type.Name.EndsWith("Node") && linked.Contains("val") && linked.Count > 1) return Tagged("$node", IndexOf(value).ToString());
        return Tagged("$record", WriteAll(Records.ShownFieldsOf(type).Select(field => (Records.NameOf(field), field.GetValue(value))), depth));
    }

    string WriteAll(IEnumerable items, int depth)
    {
        var written = new List<string>();
        foreach (var item in items) written.Add(Write(item, depth + 1));
        return $"[{string.Join(',', written)}]";
    }

    static string Tagged(string tag, string json) => $"{{\"{tag}\":{json}}}";

    static string Text(object value, string format = null) => ((IFormattable)value).ToString(format, CultureInfo.InvariantCulture);

    IEnumerable<FieldInfo> NodeFieldsOf(Type type) => Records.FieldsOf(type).Where(field => nodeFields.Contains(NodeFieldName(field)));

    int IndexOf(object node)
    {
        if (indexes.TryAdd(node, Nodes.Count))
        {
            Nodes.Add(null);
            unlisted.Push(node);
        }
        return indexes[node];
    }

    void List(object node)
    {
        var fields = NodeFieldsOf(node.GetType()).Select(field => $"\"{NodeFieldName(field)}\":{Write(field.GetValue(node), 0)}").ToList();
        if (given.TryGetValue(node, out int was)) fields.Add($"\"$was\":{was}");
        Nodes[indexes[node]] = $"{{{string.Join(',', fields)}}}";
    }
}
