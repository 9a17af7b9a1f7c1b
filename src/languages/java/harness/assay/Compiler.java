package assay;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * Compiles in memory. Each line of input maps file names to sources; see compile-server.ts. A name with a slash in it is
 * that of a file on the source path, which javac reads only if the code needs it.
 */
public final class Compiler extends ForwardingJavaFileManager<JavaFileManager> {
    // Joining strings inline spares each solution the start-up of invokedynamic.
    private static final List<String> OPTIONS = List.of("-proc:none", "-nowarn", "-parameters", "-Xmaxerrs", "20", "-XDstringConcat=inline");
    private static final Pattern PACKAGE = Pattern.compile("^[ \\t]*package\\s+([\\w.]+)\\s*;", Pattern.MULTILINE);
    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();

    private final Map<String, ByteArrayOutputStream> classes = new LinkedHashMap<>();

    private final List<SourceFile> offered = new ArrayList<>();

    Compiler(JavaFileManager files) {
        super(files);
    }

    public static void main(String[] args) throws IOException {
        JavaFileManager files = standardFiles();
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line; (line = requests.readLine()) != null; ) {
            System.out.println(new Compiler(files).compile(Json.parse(line), new LinkedHashMap<>()));
        }
    }

    static StandardJavaFileManager standardFiles() {
        return JAVAC.getStandardFileManager(null, Locale.ROOT, UTF_8);
    }

    @Override
    public boolean hasLocation(Location location) {
        return location == StandardLocation.SOURCE_PATH || super.hasLocation(location);
    }

    /** A file is in the package that it declares, whatever its folder. Of two with one name, the first is taken. */
    @Override
    public Iterable<JavaFileObject> list(Location location, String name, Set<JavaFileObject.Kind> kinds, boolean recurse) throws IOException {
        if (location != StandardLocation.SOURCE_PATH) return super.list(location, name, kinds, recurse);
        Map<String, JavaFileObject> found = new LinkedHashMap<>();
        for (SourceFile file : offered) if (file.packageName().equals(name)) found.putIfAbsent(file.binaryName(), file);
        return found.values();
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
        return file instanceof SourceFile ? ((SourceFile) file).binaryName() : super.inferBinaryName(location, file);
    }

    @Override
    public boolean contains(Location location, FileObject file) throws IOException {
        return file instanceof SourceFile || super.contains(location, file);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
        return new SimpleJavaFileObject(URI.create("memory:///class"), kind) {
            @Override
            public OutputStream openOutputStream() {
                classes.put(name, new ByteArrayOutputStream());
                return classes.get(name);
            }
        };
    }

    /** @param made Classes that another compiler has made, which go into the reply too. */
    String compile(Map<String, Object> sources, Map<String, ByteArrayOutputStream> made) {
        classes.putAll(made);
        List<SourceFile> files = new ArrayList<>();
        sources.forEach((name, code) -> (name.contains("/") ? offered : files).add(new SourceFile(name, (String) code)));
        offered.removeIf(file -> made.containsKey(file.binaryName()));
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        if (!files.isEmpty()) JAVAC.getTask(null, this, diagnostics, OPTIONS, null, files).call();

        StringJoiner errors = new StringJoiner(",");
        for (Diagnostic<? extends JavaFileObject> diagnostic : diagnostics.getDiagnostics()) {
            if (diagnostic.getKind() == Diagnostic.Kind.ERROR) errors.add(quoted(describe(diagnostic)));
        }
        StringJoiner compiled = new StringJoiner(",");
        classes.forEach((name, bytes) -> compiled.add(quoted(name) + ":" + quoted(Base64.getEncoder().encodeToString(bytes.toByteArray()))));
        return "{\"outputs\":{" + compiled + "},\"errors\":[" + errors + "]}";
    }

    private static String describe(Diagnostic<? extends JavaFileObject> diagnostic) {
        String message = "error: " + diagnostic.getMessage(Locale.ROOT);
        if (!(diagnostic.getSource() instanceof SourceFile)) return message;
        SourceFile file = (SourceFile) diagnostic.getSource();
        int line = (int) Math.max(1, diagnostic.getLineNumber());
        // The first line starts with the implicit imports.
        String shown = line == 1 ? "" : "\n    " + file.code.lines().skip(line - 1).findFirst().orElse("").strip();
        return file.name + ":" + line + ": " + message + shown;
    }

    private static String quoted(String text) {
        return Json.quote(text, new StringBuilder()).toString();
    }

    private static final class SourceFile extends SimpleJavaFileObject {
        final String name;
        final String code;
        private String publicClass;
        private String packageName;

        SourceFile(String name, String code) {
            super(URI.create("memory:///" + URLEncoder.encode(name.substring(name.lastIndexOf('/') + 1), UTF_8)), Kind.SOURCE);
            this.name = name;
            this.code = code;
        }

        String packageName() {
            if (packageName == null) {
                Matcher declaration = PACKAGE.matcher(code);
                packageName = declaration.find() ? declaration.group(1) : "";
            }
            return packageName;
        }

        String binaryName() {
            return (packageName().isEmpty() ? "" : packageName() + ".") + name.substring(name.lastIndexOf('/') + 1).replace(".java", "");
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return code;
        }

        /** The one public class may have any name, and a template's node classes may come along. */
        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            if (simpleName.endsWith("-info")) return false;
            if (publicClass == null && !simpleName.endsWith("Node")) publicClass = simpleName;
            return simpleName.equals(publicClass) || simpleName.endsWith("Node");
        }
    }
}
