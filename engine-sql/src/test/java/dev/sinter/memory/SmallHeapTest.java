package dev.sinter.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each scenario has a JVM of its own, whose pool nothing else uses, and which exits if its heap runs out. */
class SmallHeapTest {
    @ParameterizedTest
    @ValueSource(classes = {TooLarge.class, Releases.class, Crowd.class, Unloading.class, WideJoins.class})
    void passesIn128Megabytes(Class<?> scenario, @TempDir Path folder) throws Exception {
        Path output = folder.resolve("output");
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx128m",
                        "-XX:+UseG1GC",
                        // The JDK caches method handles softly, which only delays unloading.
                        "-XX:SoftRefLRUPolicyMSPerMB=0",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-cp",
                        System.getProperty("java.class.path"),
                        scenario.getName())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(child.waitFor(5, TimeUnit.MINUTES)).isTrue();
            assertThat(child.exitValue()).as(Files.readString(output)).isZero();
        } finally {
            child.destroyForcibly();
        }
    }
}
