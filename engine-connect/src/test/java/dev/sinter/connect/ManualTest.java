package dev.sinter.connect;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's example in Java. Those in Python are run by test_manual.py. */
class ManualTest {
    @Test
    void theExamplePrintsWhatThePageSays(@TempDir Path folder) throws Exception {
        Matcher example = Pattern.compile("(?s)```java\\R(.*?)```\\s*```text\\R(.*?)```")
                .matcher(Files.readString(Path.of("../docs/connect.md")));
        assertThat(example.find()).isTrue();
        String code = example.group(1);
        Path source = Files.writeString(
                folder.resolve("Example.java"),
                code.lines().filter(line -> line.startsWith("import ")).collect(joining())
                        + "public class Example { public static void run(java.io.PrintStream out) throws Exception {"
                        + code.replaceAll("(?m)^import .*", "").replace("System.out", "out") + "}}");
        String classPath = System.getProperty("java.class.path");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-cp", classPath, source.toString()))
                .isZero();

        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            loader.loadClass("Example")
                    .getMethod("run", PrintStream.class)
                    .invoke(null, new PrintStream(printed, true, StandardCharsets.UTF_8));
        }

        assertThat(printed.toString(StandardCharsets.UTF_8)).isEqualToNormalizingNewlines(example.group(2));
    }
}
