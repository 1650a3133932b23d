package dev.sinter.cli;

import dev.sinter.SinterException;
import dev.sinter.result.TerminalText;
import dev.sinter.session.SessionState;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** The {@code sinter} command. */
@Command(name = "sinter", sortOptions = false, description = "Runs Spark SQL in this process.")
public final class Main {
    /** The status of a Unix tool that SIGPIPE has ended. */
    static final int CLOSED_PIPE = 141;

    @Option(names = "-e", paramLabel = "SQL", description = "Run these statements, separated by semicolons.")
    private @Nullable String sql;

    @Option(names = "-f", paramLabel = "FILE", description = "Run the statements of a UTF-8 file; - is standard input.")
    private @Nullable String file;

    @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default), csv or json.")
    private Format format = Format.TABLE;

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "Change a setting, such as threads=4.")
    private Map<String, String> settings = new LinkedHashMap<>();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    private boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    private boolean version;

    @Parameters(
            arity = "0..1",
            paramLabel = "demo",
            description = "Time a query on generated data, fused and on Volcano.")
    private @Nullable String command;

    private Main() {}

    public static void main(String[] arguments) {
        // Not System.out, which hides a closed pipe and a full disk.
        Writer out = new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), StandardCharsets.UTF_8);
        Writer err = new OutputStreamWriter(System.err, StandardCharsets.UTF_8);
        System.exit(run(arguments, System.in, new BufferedWriter(out, 1 << 16), new PrintWriter(err, true)));
    }

    /** Runs a command line, and returns its exit status. */
    static int run(String[] arguments, InputStream in, Writer out, PrintWriter err) {
        String message;
        try {
            try {
                new Main().run(arguments, in, out);
            } finally {
                out.flush();
            }
            return 0;
        } catch (IOException e) {
            // Java tells a closed pipe from other failures only by the system's words for it.
            if (String.valueOf(e.getMessage()).toLowerCase(Locale.ROOT).contains("pipe")) {
                return CLOSED_PIPE;
            }
            message = new SinterException("58030", "Cannot write the output: " + e.getMessage()).getMessage();
        } catch (ParameterException e) {
            message = e.getMessage() + "\nTry 'sinter --help'.";
        } catch (Script.Failure e) {
            message = e.getMessage();
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
            message = SinterException.from(e).getMessage();
        }
        err.println(TerminalText.escapeLines("sinter: " + message));
        return 1;
    }

    private void run(String[] arguments, InputStream in, Writer out) throws IOException {
        CommandLine line = new CommandLine(this).setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
        line.parseArgs(arguments);
        if (help) {
            out.write(line.getUsageMessage(CommandLine.Help.Ansi.OFF));
            return;
        }
        if (version) {
            String number = Main.class.getPackage().getImplementationVersion();
            out.write("sinter " + Objects.requireNonNullElse(number, "(development build)") + "\n");
            return;
        }
        if (command != null && !command.equals("demo")) {
            throw new ParameterException(line, "Unknown command '" + command + "'");
        }
        if (Stream.of(sql, file, command).filter(Objects::nonNull).count() != 1) {
            throw new ParameterException(line, "Give one of -e SQL, -f FILE and demo");
        }
        try (SessionState session = new SessionState(settings)) {
            if (sql != null) {
                Script.fromArgument(sql).run(session, format, out);
            } else if (file != null) {
                Script.fromFile(file, in).run(session, format, out);
            } else {
                new Demo(session, out).run(Demo.SALES);
            }
        }
    }
}
