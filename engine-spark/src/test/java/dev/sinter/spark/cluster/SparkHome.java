package dev.sinter.spark.cluster;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Stands in for a Spark distribution. Its jars are those in Maven's repository that the build has listed. */
final class SparkHome {
    static final String LOOPBACK = "127.0.0.1";

    private final Path folder;
    private final String classPath;

    SparkHome(Path folder) throws IOException {
        this.folder = folder;
        classPath = Files.readString(Jvm.locationOf(SparkHome.class).resolveSibling("spark.classpath"))
                .strip();
        // The launcher insists on this folder, and adds SPARK_DIST_CLASSPATH to what it holds.
        Files.createDirectories(folder.resolve("jars"));
        Files.createDirectories(folder.resolve("local"));
        try (InputStream logging = Objects.requireNonNull(SparkHome.class.getResourceAsStream("log4j2.properties"))) {
            Files.copy(logging, Files.createDirectories(folder.resolve("conf")).resolve("log4j2.properties"));
        }
    }

    /** What {@code bin/spark-class} would run. Like that script, it asks Spark's launcher. */
    ProcessBuilder sparkClass(String mainClass, List<String> arguments) throws IOException {
        ProcessBuilder launcher = Jvm.command(Jvm.CHEAP_FLAGS, classPath, "org.apache.spark.launcher.Main", mainClass);
        launcher.command().addAll(arguments);
        Process process =
                inEnvironment(launcher).redirectError(Redirect.INHERIT).start();
        String output = new String(process.getInputStream().readAllBytes(), Charset.defaultCharset());
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException("Spark's launcher refused " + mainClass + " " + arguments + ": " + output);
        }
        // A line that ends in NUL comes before the command, each word of which ends in NUL too.
        String words = output.substring(output.indexOf('\0') + 1).stripLeading();
        return inEnvironment(new ProcessBuilder(new ArrayList<>(List.of(words.split("\0", 0)))));
    }

    /** Executors inherit this from their worker. Nothing is taken over from a Spark that the user has installed. */
    private ProcessBuilder inEnvironment(ProcessBuilder command) {
        Map<String, String> environment = command.environment();
        environment.keySet().removeIf(name -> name.matches("(SPARK|HADOOP|YARN)_.*"));
        environment.put("JAVA_HOME", System.getProperty("java.home"));
        environment.put("SPARK_HOME", folder.toString());
        environment.put("SPARK_DIST_CLASSPATH", classPath);
        environment.put("SPARK_SCALA_VERSION", "2.13");
        environment.put("SPARK_LOCAL_IP", LOOPBACK);
        environment.put("SPARK_LOCAL_HOSTNAME", LOOPBACK);
        environment.put("SPARK_LOCAL_DIRS", folder.resolve("local").toString());
        return command;
    }
}
