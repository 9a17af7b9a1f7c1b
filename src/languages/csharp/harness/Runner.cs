using System.Diagnostics;
using System.Reflection;
using System.Runtime.Loader;
using System.Text.Json;

namespace Assay;

/// <summary>An error that is not an ordinary runtime error. Its kind is one of those in protocol.ts.</summary>
sealed class Refusal : Exception
{
    public readonly string Kind;

    public Refusal(string kind, string message) : base(message) => Kind = kind;
}

/// <summary>Loads one program and serves the judge's requests, replying on standard output. See protocol.ts.</summary>
static class Runner
{
    const int StackBytes = 64 << 20;
    const int ShownFrames = 8;

    static void Main(string[] args)
    {
        if (args[0] == "compile")
            AssemblyLoadContext.Default.Resolving += (context, name) =>
                Path.Join(args[1], name.Name + ".dll") is var file && File.Exists(file) ? context.LoadFromAssemblyPath(file) : null;
        new Thread(args[0] == "compile" ? () => Compiler.Serve(args[2]) : () => Serve(args[1]), StackBytes).Start();
    }

    static void Serve(string assembly)
    {
        var program = new Solution(Assembly.LoadFrom(assembly), Parse(File.ReadAllText(Path.ChangeExtension(assembly, "json"))));
        var requests = new StreamReader(Console.OpenStandardInput());
        var replies = new StreamWriter(Console.OpenStandardOutput()) { AutoFlush = true };
        Console.SetIn(TextReader.Null);
        Console.SetOut(Console.Error);
        if (Environment.GetEnvironmentVariable("ASSAY_OBSERVED") != null) Console.SetError(TextWriter.Null);
        replies.Write("{}\n");
        while (requests.ReadLine() is string line)
        {
            try
            {
                replies.Write($"\n{{{program.Answer(Parse(line))},\"kb\":{Environment.WorkingSet / 1024}}}\n");
            }
            catch (Exception error)
            {
                replies.Write($"\n{{{Failure(CauseOf(error))}}}\n");
            }
        }
    }

    static JsonElement Parse(string text) => JsonDocument.Parse(text, new JsonDocumentOptions { MaxDepth = 2000 }).RootElement;

    static Exception CauseOf(Exception error) =>
        error is TargetInvocationException or TypeInitializationException && error.InnerException != null ? CauseOf(error.InnerException) : error;

    /// <summary>An exception that came through the solution counts as raised, unless it comes of a null that slipped in.</summary>
    static string Failure(Exception error)
    {
        if (error is Refusal refusal) return $"\"error\":{Encoder.Quoted(error.Message)},\"kind\":\"{refusal.Kind}\"";
        var frames = new StackTrace(error, true).GetFrames().Where(frame => frame.GetFileName() == "solution.cs")
            .Select(frame => $"\n  at {frame.GetMethod()?.Name} (solution.cs:{frame.GetFileLineNumber()})").Distinct().Take(ShownFrames).ToList();
        var described = "\"error\":" + Encoder.Quoted($"{error.GetType().FullName}: {error.Message}{string.Concat(frames)}");
        if (error is OutOfMemoryException) return described + ",\"kind\":\"memory\"";
        if (frames.Count == 0 || error is NullReferenceException) return described;
        var types = Records.LineOf(error.GetType()).Select(type => Encoder.Quoted(type.Name));
        return $"{described},\"raised\":{{\"types\":[{string.Join(',', types)}],\"message\":{Encoder.Quoted(error.Message)}}}";
    }
}
