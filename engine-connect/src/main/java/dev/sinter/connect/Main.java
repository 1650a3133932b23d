package dev.sinter.connect;

import dev.sinter.Session;
import dev.sinter.SinterException;
import dev.sinter.command.FileReading;
import dev.sinter.result.TerminalText;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** The commands {@code sinter serve} and {@code sinter run}. */
@Command(
        name = "sinter",
        sortOptions = false,
        customSynopsis = {"sinter serve [OPTION...] [FOLDER]", "       sinter run [OPTION...] [FOLDER] -- COMMAND..."},
        description = {
            "serve starts a Spark Connect server, and prints its URL.",
            "run starts one for a command, which finds it in SPARK_REMOTE, and exits with that command's status."
        })
public final class Main {
    @Option(names = "--port", paramLabel = "N", description = "0 picks a free port, as run does. serve takes 15002.")
    private @Nullable Integer port;

    @Option(names = "--address", paramLabel = "HOST", description = "Listen there and not on loopback. Needs TLS.")
    private @Nullable String address;

    @Option(names = "--tls-certificate", paramLabel = "FILE", description = "The server's certificates, as PEM.")
    private @Nullable Path certificate;

    @Option(names = "--tls-key", paramLabel = "FILE", description = "Its private key, as PEM in PKCS #8.")
    private @Nullable Path key;

    @Option(names = "--python", paramLabel = "PROGRAM", description = "The interpreter for Python functions.")
    private @Nullable String python;

    @Option(
            names = {"--set", "--conf", "-c"},
            paramLabel = "KEY=VALUE",
            description = "Change a setting, such as threads=4.")
    private Map<String, String> settings = new LinkedHashMap<>();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    private boolean help;

    @Parameters(
            arity = "0..1",
            paramLabel = "FOLDER",
            description = "Open the database in a folder, or make one. Without it, tables are in memory.")
    private @Nullable String folder;

    private Main() {}

    public static void main(String[] arguments) {
        CompletableFuture<Void> stop = new CompletableFuture<>();
        CompletableFuture<Void> closed = new CompletableFuture<>();
        // After a signal, the command still has to be ended and the database closed.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            stop.complete(null);
            closed.join();
        }));
        int status;
        try {
            status = run(List.of(arguments), System.out, System.err, stop);
        } finally {
            closed.complete(null);
        }
        // A signal's own status is already on its way.
        if (!stop.isDone()) {
            System.exit(status);
        }
    }

    /** Runs a command line until it ends or {@code stop} completes, and returns its exit status. */
    static int run(List<String> arguments, PrintStream out, PrintStream err, CompletableFuture<Void> stop) {
        try {
            return new Main().run(arguments, out, stop);
        } catch (ParameterException e) {
            err.println(TerminalText.escapeLines("sinter: " + e.getMessage() + "\nTry 'sinter serve --help'."));
            return 1;
        } catch (ClientCommand.NotStarted e) {
            err.println(TerminalText.escapeLines("sinter: " + e.getMessage()));
            return ClientCommand.NotStarted.STATUS;
        } catch (RuntimeException e) {
            err.println(TerminalText.escapeLines(
                    "sinter: " + SinterException.from(e).getMessage()));
            return 1;
        }
    }

    private int run(List<String> arguments, PrintStream out, CompletableFuture<Void> stop) {
        CommandLine line = new CommandLine(this).setExpandAtFiles(false);
        String verb = arguments.isEmpty() ? "" : arguments.get(0);
        if (!List.of("serve", "run", TypicalCalls.COMMAND).contains(verb)) {
            throw new ParameterException(line, "Begin with serve or run");
        }
        boolean runs = verb.equals("run");
        int dashes = arguments.indexOf("--");
        boolean hasCommand = runs && dashes > 0 && dashes + 1 < arguments.size();
        if (runs && !hasCommand && !arguments.contains("--help") && !arguments.contains("-h")) {
            throw new ParameterException(line, "Give the command after two dashes: sinter run -- COMMAND");
        }
        line.parseArgs(
                arguments.subList(1, hasCommand ? dashes : arguments.size()).toArray(String[]::new));
        if (help) {
            out.print(line.getUsageMessage(CommandLine.Help.Ansi.OFF));
            return 0;
        }
        if ((certificate == null) != (key == null)) {
            throw new ParameterException(line, "Give both --tls-certificate and --tls-key");
        }
        try (Session session = session(line);
                ConnectServer server = server(session, verb)) {
            if (runs) {
                return new ClientCommand(arguments.subList(dashes + 1, arguments.size()), server.url()).run(stop);
            } else if (verb.equals("serve")) {
                out.println(server.url());
                out.flush();
                stop.join();
            } else {
                TypicalCalls.make(server);
            }
            return 0;
        }
    }

    private Session session(CommandLine line) {
        Session.Builder session = Session.builder();
        if (ZoneId.systemDefault().normalized().equals(ZoneOffset.UTC)) {
            // Under another of its names, such as Etc/UTC, pandas converts each timestamp by itself.
            session.config("time_zone", "UTC");
        }
        session.config(settings);
        if (folder != null) {
            Path path = FileReading.path(folder);
            // Neither a program whose place was mistaken nor a misspelled word may become a new database.
            if (!Files.isDirectory(path) && (Files.exists(path) || folder.matches("[\\w-]+"))) {
                throw new ParameterException(
                        line, "'" + folder + "' is not a database's folder. Write a new one as ./name");
            }
            session.database(path);
        }
        return session.build();
    }

    private ConnectServer server(Session session, String verb) {
        ConnectServer.Builder server = ConnectServer.builder(session);
        if (port != null || !verb.equals("serve")) {
            server.port(port == null ? 0 : port);
        }
        if (address != null) {
            server.address(address);
        }
        if (certificate != null && key != null) {
            server.tls(certificate, key);
        }
        if (python != null) {
            server.python(python);
        }
        if (verb.equals("run") && folder == null) {
            server.applications(Session.builder().config(settings)::build);
        }
        return server.start();
    }
}
