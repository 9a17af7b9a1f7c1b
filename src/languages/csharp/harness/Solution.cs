using System.Collections;
using System.Diagnostics;
using System.Reflection;
using System.Text.Json;

namespace Assay;

/// <summary>A compiled program, and the instance that its last constructor made.</summary>
sealed class Solution
{
    const BindingFlags Declared = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

    readonly Assembly assembly;
    readonly JsonElement[] entries;
    readonly MethodBase[] targets;
    readonly HashSet<string> nodeFields;
    object instance;

    public Solution(Assembly assembly, JsonElement description)
    {
        this.assembly = assembly;
        entries = description.GetProperty("entries").EnumerateArray().ToArray();
        targets = new MethodBase[entries.Length];
        nodeFields = description.GetProperty("fields").EnumerateArray().Select(name => name.GetString()).ToHashSet();
    }

    /// <summary>Gives the fields of the reply.</summary>
    public string Answer(JsonElement request)
    {
        var decoder = new Decoder(request.GetProperty("nodes"));
        var encoder = new Encoder(nodeFields, decoder.Given);
        var results = new List<string>();
        var clock = new Stopwatch();
        object[] args = { };
        bool observes = request.TryGetProperty("observes", out _);
        string Written() => observes ? string.Join(',', args.Select(it => encoder.Encode(it is Missing or Delegate ? null : it))) : "";
        var given = "";
        foreach (var call in request.GetProperty("calls").EnumerateArray())
        {
            int index = call[0].GetInt32();
            if (entries[index].TryGetProperty("constant", out var constant))
            {
                results.Add(encoder.Encode(Constant(TypeNamed(entries[index].GetProperty("owner").GetString()), constant.GetString())));
                continue;
            }
            var target = Closed(targets[index] ??= Find(entries[index]), call[1]);
            args = target.GetParameters().Select(param => decoder.Argument(call[1], param)).ToArray();
            given = Written();
            clock.Start();
            var result = Settled(Invoke(target, args));
            clock.Stop();
            bool chains = entries[index].TryGetProperty("chains", out _);
            if (chains) instance = result ?? instance;
            results.Add(encoder.Encode(chains ? null : result));
        }
        var watched = encoder.Encode(request.TryGetProperty("watch", out var watch) ? args[watch.GetInt32()] : null);
        return $"\"results\":[{string.Join(',', results)}],\"given\":[{given}],\"arguments\":[{Written()}],\"watched\":{watched},\"nodes\":[{string.Join(',', encoder.Nodes)}],\"ms\":{clock.Elapsed.Ticks}e-4";
    }

    Type TypeNamed(string name) => assembly.GetTypes().OrderBy(it => it.IsNested).FirstOrDefault(it => it.Name.Split('`')[0] == name)
        ?? throw new Refusal("compile", $"error: cannot find the class {name}");

    static object Constant(Type type, string name) => type.GetField(name, Declared)?.GetValue(null) ?? type.GetProperty(name, Declared)?.GetValue(null);

    object Invoke(MethodBase target, object[] args)
    {
        if (target is ConstructorInfo constructor) instance = constructor.Invoke(args);
        else if (target.DeclaringType == typeof(Solution)) instance = args[0];
        else return target.Invoke(instance, args);
        return null;
    }

    /// <summary>Stands for a constructor, so that its argument is read as the instance.</summary>
    static void Adopt<T>(T value) { }

    /// <summary>What a task ends with, or all that an asynchronous iterator yields.</summary>
    static object Settled(object value)
    {
        var type = value?.GetType();
        if (type == null || type.IsPrimitive || value is IEnumerable) return value;
        if (type.Name.StartsWith("ValueTask")) return Settled(type.GetMethod("AsTask").Invoke(value, null));
        if (type.GetInterface("IAsyncEnumerable`1") is Type items)
            return Settled(typeof(Solution).GetMethod(nameof(Collect), Declared).MakeGenericMethod(items.GenericTypeArguments).Invoke(null, new[] { value }));
        if (value is not Task task) return value;
        task.GetAwaiter().GetResult();
        var result = type.GetProperty("Result")?.GetValue(task);
        return result?.GetType().Name == "VoidTaskResult" ? null : result;
    }

    static async Task<List<T>> Collect<T>(IAsyncEnumerable<T> source)
    {
        var items = new List<T>();
        await foreach (var item in source) items.Add(item);
        return items;
    }

    /// <summary>A function among top-level statements is in the class Program, under a name that holds its own.</summary>
    MethodBase Find(JsonElement entry)
    {
        var name = entry.GetProperty("name").GetString();
        var owner = entry.TryGetProperty("owner", out var given) ? given.GetString() : "Program";
        var (arity, overload) = (entry.GetProperty("arity").GetInt32(), entry.GetProperty("overload").GetInt32());
        var type = TypeNamed(owner);
        if (type.IsGenericTypeDefinition) type = Attempt(() => type.MakeGenericType(type.GetGenericArguments().Select(_ => typeof(object)).ToArray()), owner);
        if (entry.TryGetProperty("adopts", out _)) return typeof(Solution).GetMethod(nameof(Adopt), Declared).MakeGenericMethod(type);
        var members = entry.GetProperty("kind").GetString() == "constructor"
            ? type.GetConstructors(Declared & ~BindingFlags.Static).OrderBy(it => it.MetadataToken).ToList<MethodBase>()
            : Records.LineOf(type).SelectMany(it => it.GetMethods(Declared).OrderBy(method => method.MetadataToken))
                .Where(it => it.Name == name || it.Name.StartsWith($"<<Main>$>g__{name}|")).ToList<MethodBase>();
        bool Takes(MethodBase it) => it != null && it.GetParameters().Count(param => !param.IsOptional) <= arity && arity <= it.GetParameters().Length;
        return members.Prepend(members.ElementAtOrDefault(overload)).FirstOrDefault(Takes)
            ?? throw new Refusal(overload < 0 && given.ValueKind != JsonValueKind.Undefined ? "compile" : "undrivable", $"error: {owner} has no {name} with {arity} parameter(s)");
    }

    /// <summary>A type parameter becomes `object`, or where it is constrained, the type of the first plain value in the input.</summary>
    static MethodBase Closed(MethodBase target, JsonElement args)
    {
        if (target is not MethodInfo { IsGenericMethodDefinition: true } method) return target;
        var types = method.GetGenericArguments().Select(it => it.GetGenericParameterConstraints().Length == 0 ? typeof(object) : Decoder.LeafTypeOf(args) ?? typeof(int));
        return Attempt(() => method.MakeGenericMethod(types.ToArray()), method.Name);
    }

    static T Attempt<T>(Func<T> close, string name)
    {
        try
        {
            return close();
        }
        catch (ArgumentException)
        {
            throw new Refusal("undrivable", $"Assay cannot choose the type arguments of {name}.");
        }
    }
}
