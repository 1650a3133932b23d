package dev.sinter.connect;

import dev.sinter.SinterException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The command of {@code sinter run}, as a child process that shares the terminal and is told of the server. */
final class ClientCommand {
    private static final String SUBMIT = "spark-submit";
    private static final List<String> ADAPTER = List.of(
            "sitecustomize.py",
            "sinter_sessions.py",
            "sinter_context.py",
            "sinter_frames.py",
            "sinter_spark3.py",
            "sinter_delta.py",
            "sinter_submit.py",
            SUBMIT);
    private static final int SECONDS_TO_END = 5;

    private final List<String> words;
    private final String url;

    /** The command is no program that can be run. */
    static final class NotStarted extends RuntimeException {
        private static final long serialVersionUID = 1;

        /** As in a shell. */
        static final int STATUS = 127;

        NotStarted(IOException cause) {
            super(cause.getMessage(), cause);
        }
    }

    ClientCommand(List<String> words, String url) {
        this.words = words;
        this.url = url;
    }

    /** Gives the command's exit status. If {@code stop} completes first, the command is ended. */
    int run(CompletableFuture<Void> stop) {
        try {
            Path folder = Files.createTempDirectory("sinter-run");
            try {
                unpackAdapter(folder);
                return await(start(folder), stop);
            } finally {
                // Python adds the compiled module.
                try (Stream<Path> files = Files.walk(folder)) {
                    files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
                }
            }
        } catch (IOException e) {
            throw new SinterException("58030", "Cannot use a temporary folder: " + e, e);
        }
    }

    private static void unpackAdapter(Path folder) throws IOException {
        for (String name : ADAPTER) {
            try (InputStream file =
                    Objects.requireNonNull(ClientCommand.class.getResourceAsStream("adapter/" + name))) {
                Files.copy(file, folder.resolve(name));
            }
        }
        folder.resolve(SUBMIT).toFile().setExecutable(true);
    }

    private Process start(Path adapterFolder) {
        List<String> line = new ArrayList<>(words);
        // Spark's own would start Spark. The PATH below is for scripts, and is not searched for the command itself.
        if (new File(line.get(0)).getName().equals(SUBMIT)) {
            line.set(0, adapterFolder.resolve(SUBMIT).toString());
        }
        ProcessBuilder command = new ProcessBuilder(line).inheritIO();
        Map<String, String> environment = command.environment();
        environment.put("SPARK_REMOTE", url);
        // PySpark otherwise looks for a JVM when a module makes a column before there is a session.
        environment.put("SPARK_CONNECT_MODE_ENABLED", "1");
        for (String path : File.separatorChar == '/' ? List.of("PYTHONPATH", "PATH") : List.of("PYTHONPATH")) {
            environment.merge(
                    path,
                    adapterFolder.toString(),
                    (given, first) -> given.isEmpty() ? first : first + File.pathSeparator + given);
        }
        leaveInterruptsToCommand();
        try {
            return command.start();
        } catch (IOException e) {
            throw new NotStarted(e);
        }
    }

    private static int await(Process process, CompletableFuture<Void> stop) {
        CompletableFuture.anyOf(process.onExit(), stop).join();
        if (process.isAlive()) {
            List<ProcessHandle> family = Stream.concat(Stream.of(process.toHandle()), process.descendants())
                    .toList();
            family.forEach(ProcessHandle::destroy);
            process.onExit()
                    .completeOnTimeout(process, SECONDS_TO_END, TimeUnit.SECONDS)
                    .join();
            family.forEach(ProcessHandle::destroyForcibly);
        }
        return process.onExit().join().exitValue();
    }

    /**
     * A terminal sends Ctrl-C to both processes. An interactive Python goes on after it, and then needs its server still.
     * The JDK's class for signals is internal, so that naming it would draw a warning that cannot be turned off.
     */
    private static void leaveInterruptsToCommand() {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            // Unlike an ignored signal, one with a handler has its usual effect again in a child.
            Object nothing = MethodHandleProxies.asInterfaceInstance(
                    handler, MethodHandles.empty(MethodType.methodType(void.class, signal)));
            signal.getMethod("handle", signal, handler)
                    .invoke(null, signal.getConstructor(String.class).newInstance("INT"), nothing);
        } catch (ReflectiveOperationException e) {
            // On a JVM without it, Ctrl-C ends both.
        }
    }
}
