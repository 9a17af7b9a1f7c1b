package assay;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Gives a program that reads standard input the surroundings that whole-program.ts describes. */
final class WholeProgram {
    private static final Path PRINTED = Path.of(".assay-printed");

    /** Returns the arguments for the program's main method. */
    static String[] prepare(Map<?, ?> setup) throws IOException {
        if (Boolean.TRUE.equals(setup.get("isOnlineJudge"))) System.setProperty("ONLINE_JUDGE", "true");
        if (setup.containsKey("answerFile")) answerFrom(Path.of((String) setup.get("answerFile")));
        if (setup.get("args") != null) return ((List<?>) setup.get("args")).toArray(new String[0]);
        boolean isArgument = setup.get("inputIsArgument") != null && !Boolean.FALSE.equals(setup.get("inputIsArgument"));
        if (!isArgument && !setup.containsKey("inputFile")) return new String[0];

        byte[] input = System.in.readAllBytes();
        System.setIn(new ByteArrayInputStream(input));
        if (setup.containsKey("inputFile")) Files.write(Path.of((String) setup.get("inputFile")), input);
        return isArgument ? new String(input, UTF_8).lines().toArray(String[]::new) : new String[0];
    }

    private static void answerFrom(Path answer) throws IOException {
        PrintStream judge = System.out;
        System.setOut(new PrintStream(new FileOutputStream(PRINTED.toFile()), false, UTF_8));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            try {
                Files.copy(Files.exists(answer) ? answer : PRINTED, judge);
                judge.flush();
            } catch (IOException error) {
                throw new UncheckedIOException(error);
            }
        }));
    }
}
