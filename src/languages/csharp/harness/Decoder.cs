using System.Collections;
using System.Globalization;
using System.Linq.Expressions;
using System.Numerics;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text.Json;

namespace Assay;

/// <summary>Turns the judge's values into those of the types that a method declares.</summary>
sealed class Decoder
{
    /// <summary>Each node that was built, with its index in the request.</summary>
    public readonly Dictionary<object, int> Given = new(ReferenceEqualityComparer.Instance);

    readonly JsonElement[] listed;
    readonly object[] nodes;
    readonly Stack<int> unfilled = new();

    public Decoder(JsonElement listings)
    {
        listed = listings.EnumerateArray().ToArray();
        nodes = new object[listed.Length];
    }

    public object Argument(JsonElement args, ParameterInfo param)
    {
        var type = param.ParameterType.IsByRef ? param.ParameterType.GetElementType() : param.ParameterType;
        var wire = param.Position < args.GetArrayLength() ? args[param.Position] : default;
        if (wire.ValueKind == JsonValueKind.Undefined || (wire.ValueKind == JsonValueKind.Object && wire.TryGetProperty("$omitted", out _)))
            return param.IsOptional ? Type.Missing : throw new Refusal("undrivable", $"The input leaves out {param.Name}, which has no default.");
        try
        {
            var value = Decode(wire, type);
            while (unfilled.Count > 0) Fill(unfilled.Pop());
            if (value == null ? !type.IsValueType || Nullable.GetUnderlyingType(type) != null : type.IsInstanceOfType(value)) return value;
        }
        catch (Exception)
        {
            // Reported below, like any other value that does not fit.
        }
        throw new Refusal("undrivable", $"Assay cannot pass the input as {type}.");
    }

    /// <summary>What the first number or text in a value becomes where no type is declared.</summary>
    public static Type LeafTypeOf(JsonElement wire) => wire.ValueKind switch
    {
        JsonValueKind.Array => wire.EnumerateArray().Select(LeafTypeOf).FirstOrDefault(type => type != null),
        JsonValueKind.Object => wire.TryGetProperty("$float", out _) ? typeof(double) : LeafTypeOf(wire.EnumerateObject().First().Value),
        JsonValueKind.Number => Number(wire.GetRawText(), typeof(object)).GetType(),
        JsonValueKind.String => typeof(string),
        _ => null,
    };

    object Decode(JsonElement wire, Type type)
    {
        type = Nullable.GetUnderlyingType(type) ?? type;
        return wire.ValueKind switch
        {
            JsonValueKind.Null => null,
            JsonValueKind.Number => type == typeof(int) ? wire.GetInt32() : Number(wire.GetRawText(), type),
            JsonValueKind.String => type == typeof(char) ? wire.GetString().Single() : wire.GetString(),
            JsonValueKind.Array => Sequence(wire.EnumerateArray().ToArray(), type),
            JsonValueKind.Object when wire.TryGetProperty("$callback", out _) => Callback(wire, type),
            JsonValueKind.Object => Tagged(wire.EnumerateObject().First(), type),
            _ => wire.GetBoolean(),
        };
    }

    object Tagged(JsonProperty tag, Type type) => tag.Name switch
    {
        "$node" => Node(tag.Value.GetInt32(), type),
        "$float" => Number(tag.Value.GetString(), type == typeof(object) ? typeof(double) : type),
        "$bigint" => Number(tag.Value.GetString(), type),
        "$enum" => Enum.Parse(type, tag.Value.GetString()),
        "$date" => Date(DateTimeOffset.Parse(tag.Value.GetString(), CultureInfo.InvariantCulture, DateTimeStyles.AssumeUniversal), type),
        "$duration" => TimeSpan.FromMilliseconds(tag.Value.GetDouble()),
        "$map" => Map(tag.Value, type),
        "$record" when typeof(ITuple).IsAssignableFrom(type) => Sequence(tag.Value.EnumerateArray().Select(pair => pair[1]).ToArray(), type),
        "$record" => Records.Make(type, tag.Value.EnumerateArray().ToDictionary(pair => pair[0].GetString(), pair => (Func<Type, object>)(own => Decode(pair[1], own)))),
        _ => Decode(tag.Value, type),
    };

    /// <summary>Makes a function of a list of results, as protocol.ts describes.</summary>
    Delegate Callback(JsonElement wire, Type type)
    {
        var (results, signature) = (wire.GetProperty("$callback").Clone(), type.GetMethod("Invoke"));
        static long Weight(object value) => value switch
        {
            string or char => value.ToString().EnumerateRunes().Sum(letter => (long)letter.Value),
            int or long or short or uint or double or float or decimal => (long)Math.Abs(Convert.ToDouble(value)),
            _ => 0,
        };
        Func<object[], object> pick = args => Decode(results[(int)(args.Sum(Weight) % results.GetArrayLength())], signature.ReturnType);
        var parameters = signature.GetParameters().Select(it => Expression.Parameter(it.ParameterType)).ToArray();
        var counted = parameters.Take(wire.GetProperty("arity").GetInt32()).Select(it => Expression.Convert(it, typeof(object)));
        var call = Expression.Invoke(Expression.Constant(pick), Expression.NewArrayInit(typeof(object), counted));
        return Expression.Lambda(type, Expression.Convert(call, signature.ReturnType), parameters).Compile();
    }

    static object Number(string text, Type type)
    {
        if (type.IsEnum) return Enum.ToObject(type, long.Parse(text));
        if (type == typeof(BigInteger)) return BigInteger.Parse(text);
        if (type == typeof(decimal)) return decimal.Parse(text, NumberStyles.Float, CultureInfo.InvariantCulture);
        if (type == typeof(object)) type = int.TryParse(text, out _) ? typeof(int) : long.TryParse(text, out _) ? typeof(long) : typeof(double);
        return Convert.ChangeType(text, type, CultureInfo.InvariantCulture);
    }

    static object Date(DateTimeOffset moment, Type type) =>
        type == typeof(DateOnly) ? DateOnly.FromDateTime(moment.DateTime) : type == typeof(DateTimeOffset) ? moment : (object)moment.UtcDateTime;

    object Sequence(JsonElement[] items, Type type)
    {
        if (typeof(ITuple).IsAssignableFrom(type) || type.Name == "KeyValuePair`2")
            return Activator.CreateInstance(type, items.Zip(type.GenericTypeArguments, Decode).ToArray());
        var element = type.GetElementType() ?? type.GenericTypeArguments.FirstOrDefault() ?? typeof(object);
        if (type.IsArray && type.GetArrayRank() == 2) return Grid(items, element);
        var array = Array.CreateInstance(element, items.Length);
        for (int i = 0; i < items.Length; i++) array.SetValue(Decode(items[i], element), i);
        return type.IsArray ? array : Activator.CreateInstance(Concrete(type, new[] { element }, typeof(List<>), typeof(HashSet<>)), new object[] { array });
    }

    Array Grid(JsonElement[] rows, Type element)
    {
        var grid = Array.CreateInstance(element, rows.Length, rows.Select(row => row.GetArrayLength()).Distinct().SingleOrDefault());
        for (int row = 0, column = 0; row < rows.Length; row++, column = 0)
            foreach (var cell in rows[row].EnumerateArray()) grid.SetValue(Decode(cell, element), row, column++);
        return grid;
    }

    object Map(JsonElement pairs, Type type)
    {
        var types = type.IsGenericType ? type.GenericTypeArguments : new[] { typeof(string), typeof(object) };
        var map = (IDictionary)Activator.CreateInstance(Concrete(type, types, typeof(Dictionary<,>)));
        foreach (var pair in pairs.EnumerateArray()) map[Decode(pair[0], types[0])] = Decode(pair[1], types[1]);
        return map;
    }

    /// <summary>The first of the usual classes that will do for a type, or else the type itself.</summary>
    static Type Concrete(Type type, Type[] arguments, params Type[] usual) =>
        usual.Select(generic => generic.MakeGenericType(arguments)).FirstOrDefault(type.IsAssignableFrom) ?? type;

    object Node(int index, Type type)
    {
        if (nodes[index] != null) return nodes[index];
        Given[nodes[index] = RuntimeHelpers.GetUninitializedObject(type)] = index;
        unfilled.Push(index);
        return nodes[index];
    }

    void Fill(int index)
    {
        foreach (var field in Records.FieldsOf(nodes[index].GetType()))
            if (listed[index].TryGetProperty(Encoder.NodeFieldName(field), out var value)) field.SetValue(nodes[index], Decode(value, field.FieldType));
    }
}
