package dev.sinter.spark.cluster;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A Spark master and two workers, each a process on free ports of the loopback interface, with only Spark's jars on its
 * class path. They and their executors end when this is closed, or with this JVM.
 */
final class StandaloneCluster implements AutoCloseable {
    static final int WORKERS = 2;

    private static final Pattern MASTER_STARTED = Pattern.compile("Starting Spark master at (spark://\\S+)\\R");
    private static final Pattern WORKER_REGISTERED = Pattern.compile("Successfully registered with master (\\S+)\\R");

    private final Watchdog watchdog;
    private final SparkHome home;
    private final int cores;
    private final String memory;
    private final List<Process> workers = new ArrayList<>();
    private final String url;

    /** Each worker offers its cores and its memory, such as {@code 2g}, to one executor. */
    static StandaloneCluster start(int cores, String memory) throws IOException {
        Watchdog watchdog = new Watchdog();
        try {
            return new StandaloneCluster(watchdog, cores, memory);
        } catch (IOException | RuntimeException failure) {
            watchdog.close();
            throw failure;
        }
    }

    private StandaloneCluster(Watchdog watchdog, int cores, String memory) throws IOException {
        this.watchdog = watchdog;
        this.cores = cores;
        this.memory = memory;
        home = new SparkHome(folder().resolve("spark"));
        Process master = startDaemon("master", "org.apache.spark.deploy.master.Master", List.of());
        url = awaitInLog("master", master, MASTER_STARTED);
        for (int i = 0; i < WORKERS; i++) {
            String work = folder().resolve("worker-" + i).toString();
            workers.add(startDaemon(
                    "worker-" + i,
                    "org.apache.spark.deploy.worker.Worker",
                    List.of("--cores", Integer.toString(cores), "--memory", memory, "--work-dir", work, url)));
        }
        for (int i = 0; i < WORKERS; i++) {
            awaitInLog("worker-" + i, workers.get(i), WORKER_REGISTERED);
        }
    }

    /** A folder that every process sees, and that is deleted with the cluster. */
    Path folder() {
        return watchdog.folder();
    }

    /** Settings with which a driver stays on loopback and in the folder, and starts once every executor is there. */
    Map<String, String> driverSettings() {
        Map<String, String> settings = new LinkedHashMap<>();
        settings.put("spark.master", url);
        settings.put("spark.driver.host", SparkHome.LOOPBACK);
        settings.put("spark.driver.bindAddress", SparkHome.LOOPBACK);
        settings.put("spark.ui.enabled", "false");
        settings.put("spark.sql.warehouse.dir", folder().resolve("warehouse").toString());
        settings.put("spark.executor.memory", memory);
        settings.put("spark.cores.max", Integer.toString(WORKERS * cores));
        settings.put("spark.scheduler.minRegisteredResourcesRatio", "1");
        settings.put("spark.scheduler.maxRegisteredResourcesWaitingTime", "3min");
        return settings;
    }

    /** Runs {@code spark-submit} to its end, and returns what the application printed. */
    String submit(Map<String, String> settings, List<String> arguments) throws IOException {
        List<String> all = new ArrayList<>();
        settings.forEach((key, value) -> all.addAll(List.of("--conf", key + "=" + value)));
        all.addAll(arguments);
        return run(home.sparkClass("org.apache.spark.deploy.SparkSubmit", all));
    }

    /** Runs a program to its end, or to the cluster's, and returns what it printed. */
    String run(ProcessBuilder program) throws IOException {
        Path output = Files.createTempFile(folder(), "program", ".out");
        Path errors = Files.createTempFile(folder(), "program", ".log");
        Process process = watchdog.start(program.redirectOutput(output.toFile()).redirectError(errors.toFile()));
        int status = process.onExit().join().exitValue();
        if (status != 0) {
            throw new IOException("A program ended with status " + status + ":\n" + read(errors));
        }
        return read(output);
    }

    /** The workers that have not been killed. */
    List<ProcessHandle> workers() {
        return workers.stream()
                .map(Process::toHandle)
                .filter(Watchdog::isRunning)
                .toList();
    }

    @Override
    public void close() throws IOException {
        watchdog.close();
    }

    private Process startDaemon(String name, String mainClass, List<String> arguments) throws IOException {
        List<String> all = new ArrayList<>(List.of("--host", SparkHome.LOOPBACK, "--port", "0", "--webui-port", "0"));
        all.addAll(arguments);
        ProcessBuilder daemon = home.sparkClass(mainClass, all);
        daemon.command().addAll(1, Jvm.CHEAP_FLAGS);
        // The REST server is on by default, at a fixed port.
        daemon.command().addAll(1, List.of("-Dspark.master.rest.enabled=false", "-Djava.io.tmpdir=" + folder()));
        return watchdog.start(
                daemon.redirectErrorStream(true).redirectOutput(log(name).toFile()));
    }

    /** Returns the pattern's group. A port is known to be free only once it is bound, so the log has to tell it. */
    private String awaitInLog(String name, Process daemon, Pattern line) throws IOException {
        Await.until(
                "the start of " + name,
                () -> !daemon.isAlive() || line.matcher(read(log(name))).find());
        String text = read(log(name));
        Matcher found = line.matcher(text);
        if (!found.find()) {
            throw new IOException("Spark's " + name + " did not start:\n" + text);
        }
        return found.group(1);
    }

    private Path log(String name) {
        return folder().resolve(name + ".log");
    }

    /** A file that is still being written may end within a character, which {@link Files#readString} refuses. */
    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
