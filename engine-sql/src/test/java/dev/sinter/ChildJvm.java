package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs a main class of the tests in a JVM of its own, and fails with what it printed unless it ends well. */
public final class ChildJvm {
    private ChildJvm() {}

    /** In a heap whose pool nothing else uses, and whose exhaustion ends the process. */
    public static void runInHeap(int megabytes, Class<?> main, String... arguments)
            throws IOException, InterruptedException {
        run(main, List.of("-Xmx" + megabytes + "m", "-XX:+UseG1GC", "-XX:+ExitOnOutOfMemoryError"), arguments);
    }

    public static void run(Class<?> main, List<String> flags, String... arguments)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(flags);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(List.of(arguments));
        Path output = Files.createTempFile("child", ".txt");
        Process child = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(child.waitFor(10, TimeUnit.MINUTES)).as("ends in time").isTrue();
            assertThat(child.exitValue()).as("%s", Files.readString(output)).isZero();
        } finally {
            child.destroyForcibly();
            Files.delete(output);
        }
    }
}
