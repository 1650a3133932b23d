package dev.sinter.cli;

import dev.sinter.SinterException;
import dev.sinter.command.FileReading;
import dev.sinter.context.Cancellation;
import dev.sinter.context.SessionKeys;
import dev.sinter.parser.SqlParser;
import dev.sinter.result.TerminalText;
import dev.sinter.session.OpenDatabases;
import dev.sinter.session.SessionState;
import dev.sinter.text.Names;
import java.io.BufferedWriter;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** The {@code sinter} command. */
@Command(
        name = "sinter",
        sortOptions = false,
        description = {
            "Runs Spark SQL in this process.",
            "With none of -e, -f and demo, it opens a shell on a terminal, and otherwise runs the statements on standard input.",
            "For Spark's own clients, see 'sinter serve --help'."
        })
public final class Main {
    /** The status of a Unix tool that SIGPIPE has ended. */
    static final int CLOSED_PIPE = 141;

    @Option(names = "-e", paramLabel = "SQL", description = "Run these statements, separated by semicolons.")
    private @Nullable String sql;

    @Option(names = "-f", paramLabel = "FILE", description = "Run the statements of a UTF-8 file; - is standard input.")
    private @Nullable String file;

    @Option(
            names = "-i",
            paramLabel = "FILE",
            description = "Run the statements of a file first, and print no results.")
    private List<String> firstFiles = new ArrayList<>();

    @Option(
            names = "--database",
            paramLabel = "NAME",
            description = "Start in this schema, once the files of -i have run.")
    private @Nullable String database;

    @Option(
            names = {"-d", "--define", "--hivevar"},
            paramLabel = "NAME=TEXT",
            description = "Replace $${NAME} by this text in every statement.")
    private Map<String, String> definitions = new LinkedHashMap<>();

    @Option(names = "--hiveconf", paramLabel = "KEY=VALUE", description = "As -d, or for a key of Spark's as --set.")
    private Map<String, String> hiveKeys = new LinkedHashMap<>();

    @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default), csv or json.")
    private Format format = Format.TABLE;

    @Option(
            names = {"--set", "--conf", "-c"},
            paramLabel = "KEY=VALUE",
            description = "Change a setting, such as threads=4.")
    private Map<String, String> settings = new LinkedHashMap<>();

    @Option(names = "--profile", paramLabel = "FILE", description = "Write the last query's profile as a web page.")
    private @Nullable String profileFile;

    /** So that a command line for spark-sql carries over. A script prints nothing but results anyway. */
    @SuppressWarnings("UnusedVariable")
    @Option(
            names = {"-S", "--silent"},
            hidden = true)
    private boolean silent;

    @SuppressWarnings("UnusedVariable")
    @Option(
            names = {
                "--name",
                "--queue",
                "--driver-memory",
                "--driver-cores",
                "--executor-memory",
                "--executor-cores",
                "--num-executors"
            },
            hidden = true)
    private List<String> resources = new ArrayList<>();

    @Option(names = "--master", hidden = true)
    private @Nullable String master;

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
            paramLabel = "FOLDER | demo",
            description = {
                "Open the database in a folder, or make one. Without it, tables are in memory.",
                "demo times a query on generated data, fused and on Volcano."
            })
    private @Nullable String argument;

    private Main() {}

    public static void main(String[] arguments) {
        // Not System.out, which hides a closed pipe and a full disk.
        Writer out = new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), StandardCharsets.UTF_8);
        Writer err = new OutputStreamWriter(System.err, StandardCharsets.UTF_8);
        System.exit(run(
                arguments,
                System.in,
                new BufferedWriter(out, 1 << 16),
                new PrintWriter(err, true),
                Main::isOnTerminal));
    }

    /** Runs a command line, and returns its exit status. */
    static int run(String[] arguments, InputStream in, Writer out, PrintWriter err, BooleanSupplier onTerminal) {
        String message;
        try {
            try {
                new Main().run(arguments, in, out, onTerminal);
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

    private void run(String[] arguments, InputStream in, Writer out, BooleanSupplier onTerminal) throws IOException {
        CommandLine line = new CommandLine(this).setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
        line.parseArgs(arguments);
        if (help) {
            out.write(line.getUsageMessage(CommandLine.Help.Ansi.OFF));
            return;
        }
        if (version) {
            out.write("sinter " + versionNumber() + "\n");
            return;
        }
        String command = "demo".equals(argument) ? argument : null;
        Path folder = argument == null || command != null ? null : folder(argument, line);
        if (Stream.of(sql, file, command).filter(Objects::nonNull).count() > 1) {
            throw new ParameterException(line, "Give only one of -e SQL, -f FILE and demo");
        }
        Path page = profileFile == null ? null : Profile.target(profileFile);
        try (SessionState session =
                folder == null ? new SessionState(keys(line)) : OpenDatabases.open(folder, null, keys(line))) {
            if (!prepare(session)) {
                return;
            }
            Profile profile = new Profile(session);
            if (page != null) {
                session.recordOptimizerSteps();
                profile.start();
            }
            if (sql != null) {
                Script.fromArgument(sql).run(session, format, out);
            } else if (command != null) {
                new Demo(session, out).run(Demo.SALES, profile::stop);
            } else if (file != null || !onTerminal.getAsBoolean()) {
                Script script = file == null || file.equals("-") ? Script.fromStandardInput(in) : Script.fromFile(file);
                script.run(session, format, out);
            } else {
                Shell.runOnSystemTerminal(session, format, profile, versionNumber());
            }
            if (page != null) {
                profile.write(page);
            }
        }
    }

    /** Neither a misspelled command nor a script or statement whose option was forgotten may become a new database. */
    private static Path folder(String text, CommandLine line) {
        Path folder = FileReading.path(text);
        if (Files.isDirectory(folder)) {
            return folder;
        }
        if (Files.exists(folder) || text.matches("(?is).*\\.sql|\\w+\\s.*")) {
            throw new ParameterException(
                    line, "'" + text + "' is not a database's folder. Run a file with -f, and statements with -e");
        }
        if (text.matches("[\\w-]+")) {
            throw new ParameterException(
                    line, "There is no command or folder '" + text + "'. To make a database there, write ./" + text);
        }
        return folder;
    }

    private Map<String, String> keys(CommandLine line) {
        Map<String, String> keys = new LinkedHashMap<>();
        if (master != null && !master.equals("local[*]")) {
            if (!master.matches("local(\\[\\d+])?")) {
                throw new ParameterException(
                        line, "--master takes local, local[n] or local[*]: sinter runs in this process");
            }
            keys.put("threads", master.equals("local") ? "1" : master.replaceAll("\\D", ""));
        }
        hiveKeys.forEach((key, value) -> keys.put(variable(key), value));
        keys.putAll(settings);
        definitions.forEach((key, value) -> keys.put(variable(key), value));
        keys.forEach(
                (key, value) -> Script.checkDecoded(key + value, "the value of " + SessionKeys.withoutPrefix(key)));
        return keys;
    }

    /** The prefix lets a variable have any name, even that of a setting. Spark applies its own keys however they come. */
    private static String variable(String key) {
        return key.startsWith("spark.") ? key : "hivevar:" + SessionKeys.withoutPrefix(key);
    }

    /** Says whether the run goes on. */
    private boolean prepare(SessionState session) throws IOException {
        for (String first : firstFiles) {
            if (!Script.fromFile(first).run(session, Format.CSV, Writer.nullWriter())) {
                return false;
            }
        }
        if (database != null && !database.equalsIgnoreCase("default")) {
            session.run("USE " + Names.quote(SqlParser.tableName(database)), new Cancellation());
        }
        return true;
    }

    private static String versionNumber() {
        return Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(development build)");
    }

    /** Whether both standard input and standard output are a terminal. */
    @SuppressWarnings("SystemConsoleNull") // It is null on Java 17, and again on 25.
    private static boolean isOnTerminal() {
        Console console = System.console();
        try {
            // From Java 22, a console may stand for pipes too, and has a method that tells.
            return console != null
                    && (Runtime.version().feature() < 22
                            || (Boolean) Console.class.getMethod("isTerminal").invoke(console));
        } catch (ReflectiveOperationException e) {
            return false;
        }
    }
}
