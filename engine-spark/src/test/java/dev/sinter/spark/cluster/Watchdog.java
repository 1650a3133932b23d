package dev.sinter.spark.cluster;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/**
 * A temporary folder and some processes, which last no longer than the JVM that started them. A JVM that is killed runs
 * no shutdown hook, so the cleaning is left to another process, which reads process ids from a pipe until that closes.
 */
final class Watchdog implements AutoCloseable {
    private final Path folder;
    private final Process process;
    private final Writer pipe;

    Watchdog() throws IOException {
        folder = Files.createTempDirectory("sinter-cluster");
        String classes = Jvm.locationOf(Watchdog.class).toString();
        process = Jvm.command(Jvm.CHEAP_FLAGS, classes, Watchdog.class.getName(), folder.toString())
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.INHERIT)
                .start();
        pipe = process.outputWriter(StandardCharsets.US_ASCII);
    }

    Path folder() {
        return folder;
    }

    /** Starts a process in the folder. It is killed in the end, with whatever it has started. */
    Process start(ProcessBuilder command) throws IOException {
        Process started = command.directory(folder.toFile()).start();
        try {
            pipe.write(started.pid() + "\n");
            pipe.flush();
        } catch (IOException unwatched) {
            started.destroyForcibly();
            throw unwatched;
        }
        return started;
    }

    /** Returns once the processes and the folder are gone. */
    @Override
    public void close() throws IOException {
        pipe.close();
        process.onExit().join();
    }

    /** Kills a process and its descendants, the parent first so that it starts no replacements. */
    static void killTree(ProcessHandle root) {
        List<ProcessHandle> tree =
                Stream.concat(Stream.of(root), root.descendants()).toList();
        tree.forEach(ProcessHandle::destroyForcibly);
        Await.until("the end of process " + root.pid(), () -> tree.stream().noneMatch(Watchdog::isRunning));
    }

    /** A dead orphan counts as alive until it is reaped, which a container may never do. It has no command, though. */
    static boolean isRunning(ProcessHandle process) {
        return process.isAlive() && process.info().command().isPresent();
    }

    public static void main(String[] arguments) throws IOException {
        List<ProcessHandle> watched = new CopyOnWriteArrayList<>();
        // As a hook, this also runs after Ctrl-C, which reaches every process of the terminal.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            watched.forEach(Watchdog::killTree);
            delete(Path.of(arguments[0]));
        }));
        BufferedReader ids = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII));
        for (String id = ids.readLine(); id != null; id = ids.readLine()) {
            ProcessHandle.of(Long.parseLong(id)).ifPresent(watched::add);
        }
    }

    private static void delete(Path folder) {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(file);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
