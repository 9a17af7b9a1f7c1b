package assay;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;

/** Keeps kotlinc warm, which takes seconds to start. See compile-server.ts. */
public final class KotlinCompiler {
    private static final Path OUTPUT = Path.of("classes");

    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        System.setProperty("kotlin.environment.keepalive", "true");
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line; (line = requests.readLine()) != null; ) System.out.println(compile(Json.parse(line)));
    }

    private static String compile(Map<String, Object> sources) throws IOException, ReflectiveOperationException {
        // Lambdas as classes spare each solution the start-up of invokedynamic.
        List<String> args = new ArrayList<>(List.of("-nowarn", "-java-parameters", "-Xlambdas=class", "-no-stdlib", "-no-reflect"));
        args.addAll(List.of("-module-name", "main", "-cp", System.getProperty("assay.library"), "-d", OUTPUT.toString()));
        for (String name : sources.keySet()) {
            if (!name.contains("/")) args.add(Files.writeString(Path.of(name), (String) sources.get(name)).toString());
        }

        // The class that declares `exec` differs between versions.
        Class<?> compiler = Class.forName("org.jetbrains.kotlin.cli.jvm.K2JVMCompiler");
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        Object status = compiler.getMethod("exec", PrintStream.class, String[].class)
                .invoke(compiler.getConstructor().newInstance(), new PrintStream(log, true, UTF_8), args.toArray(new String[0]));
        Map<String, ByteArrayOutputStream> classes = readClasses();
        try {
            if (!status.toString().equals("OK")) return "{\"outputs\":{},\"errors\":[" + quoted(log.toString(UTF_8)) + "]}";
            // kotlinc only reads the Java that it is given.
            sources.keySet().removeIf(name -> !name.endsWith(".java"));
            try (StandardJavaFileManager files = Compiler.standardFiles()) {
                files.setLocation(StandardLocation.CLASS_PATH, List.of(OUTPUT.toFile(), new File(System.getProperty("assay.library"))));
                return new Compiler(files).compile(sources, classes);
            }
        } finally {
            for (String name : classes.keySet()) Files.delete(OUTPUT.resolve(name.replace('.', '/') + ".class"));
        }
    }

    private static Map<String, ByteArrayOutputStream> readClasses() throws IOException {
        Map<String, ByteArrayOutputStream> classes = new LinkedHashMap<>();
        try (Stream<Path> files = Files.walk(Files.createDirectories(OUTPUT))) {
            for (Path file : files.filter(it -> it.toString().endsWith(".class")).toArray(Path[]::new)) {
                String name = OUTPUT.relativize(file).toString().replaceAll("\\.class$", "").replace(File.separatorChar, '.');
                classes.put(name, new ByteArrayOutputStream());
                Files.copy(file, classes.get(name));
            }
        }
        return classes;
    }

    private static String quoted(String text) {
        return Json.quote(text, new StringBuilder()).toString();
    }
}
