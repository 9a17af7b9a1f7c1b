package assay;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.ExecutionException;

/** Loads one program and serves the judge's requests, replying on standard output. See protocol.ts. */
public final class Runner implements Runnable, Thread.UncaughtExceptionHandler {
    private static final long STACK_BYTES = 256L << 20;
    private static final int SHOWN_FRAMES = 8;
    private static final long PEAK_FRESH_MS = 20;

    private final OutputStream replies = new FileOutputStream(FileDescriptor.out);
    private final PrintStream errors = System.err;
    private long peak;
    private long peakReadAt;

    public static void main(String[] args) {
        Runner runner = new Runner();
        Thread.setDefaultUncaughtExceptionHandler(runner);
        new Thread(null, runner, "main", STACK_BYTES).start();
    }

    @Override
    public void run() {
        try {
            rehearse();
            Map<String, Object> message = Json.parse(readProgram());
            Program program = new Program(message);
            if (message.get("mode").equals("stdin")) program.runMain(WholeProgram.prepare((Map<?, ?>) message.get("whole")));
            else serve(program);
        } catch (IOException | ReflectiveOperationException error) {
            uncaughtException(Thread.currentThread(), error);
        }
    }

    @Override
    public void uncaughtException(Thread thread, Throwable error) {
        errors.println(describe(causeOf(error)));
        System.exit(1);
    }

    private void serve(Program program) throws IOException {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        System.setIn(InputStream.nullInputStream());
        System.setOut(new PrintStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.err)), false, UTF_8));
        if (System.getenv("ASSAY_OBSERVED") != null) System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        send("");
        for (String line; (line = requests.readLine()) != null; ) {
            try {
                send(program.answer(Json.parse(line)) + ",\"kb\":" + recentPeakKb());
            } catch (Throwable thrown) {
                Throwable error = causeOf(thrown);
                String kind = error instanceof Refusal ? ((Refusal) error).kind : error instanceof OutOfMemoryError ? "memory" : null;
                send(Json.quote(describe(error), new StringBuilder("\"error\":")) + (kind == null ? raised(error) : ",\"kind\":\"" + kind + "\""));
            }
        }
    }

    /** Loads what every request needs while the program is still being compiled. */
    private static void rehearse() throws ReflectiveOperationException {
        new Program(Json.parse("{\"classes\":{},\"entries\":[],\"fields\":[]}")).answer(Json.parse("{\"calls\":[],\"nodes\":[]}"));
        peakKb();
    }

    private static String readProgram() throws IOException {
        int length = 0;
        for (int digit; (digit = System.in.read()) >= '0'; ) length = length * 10 + digit - '0';
        return new String(System.in.readNBytes(length), UTF_8);
    }

    private void send(String fields) throws IOException {
        System.out.flush();
        replies.write(("\n{" + fields + "}\n").getBytes(UTF_8));
    }

    private static Throwable causeOf(Throwable error) {
        boolean isWrapper = error instanceof InvocationTargetException || error instanceof ExceptionInInitializerError
                || error instanceof ExecutionException;
        return isWrapper && error.getCause() != null ? causeOf(error.getCause()) : error;
    }

    /** The reply's field for an exception that came through the solution. The JVM's own errors are crashes. */
    private static String raised(Throwable error) {
        boolean passedThrough = false;
        for (StackTraceElement frame : error.getStackTrace()) passedThrough |= isOwn(frame);
        if (!passedThrough || (error instanceof Error && !(error instanceof AssertionError))) return "";
        StringJoiner types = new StringJoiner(",");
        for (Class<?> type = error.getClass(); type != Object.class; type = type.getSuperclass()) {
            types.add(Json.quote(type.getSimpleName(), new StringBuilder()));
        }
        StringBuilder out = new StringBuilder(",\"raised\":{\"types\":[" + types + "],\"message\":");
        return Json.quote(error.getMessage() == null ? "" : error.getMessage(), out) + "}";
    }

    private static boolean isOwn(StackTraceElement frame) {
        return frame.getFileName() != null && frame.getFileName().startsWith("Solution.");
    }

    private static String describe(Throwable error) {
        if (error instanceof Refusal) return error.getMessage();
        Set<String> lines = new LinkedHashSet<>();
        lines.add(error.toString());
        for (StackTraceElement frame : error.getStackTrace()) {
            if (isOwn(frame) && lines.size() <= SHOWN_FRAMES) lines.add("  at " + frame);
        }
        return String.join("\n", lines);
    }

    /** Asking takes longer than a small case does. */
    private long recentPeakKb() {
        if (System.currentTimeMillis() - peakReadAt > PEAK_FRESH_MS) {
            peak = peakKb();
            peakReadAt = System.currentTimeMillis();
        }
        return peak;
    }

    /** Zero where the system does not tell. */
    private static long peakKb() {
        try (InputStream file = new FileInputStream("/proc/self/status")) {
            String status = new String(file.readAllBytes(), UTF_8);
            int start = status.indexOf("VmHWM:") + "VmHWM:".length();
            return Long.parseLong(status.substring(start, status.indexOf("kB", start)).trim());
        } catch (IOException | RuntimeException error) {
            return 0;
        }
    }
}
