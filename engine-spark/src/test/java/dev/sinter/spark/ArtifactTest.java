package dev.sinter.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.Session;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;

/** The module is tested beside the jar that users get, and Spark beside its own libraries. */
class ArtifactTest {
    private static String jarOf(String name) throws ClassNotFoundException {
        String path = Class.forName(name)
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .getPath();
        return path.substring(path.lastIndexOf('/') + 1);
    }

    @Test
    void theWholeEngineComesFromTheRelocatedJar() throws Exception {
        for (String name : List.of(
                "Session",
                "SinterException",
                "execution.Engine",
                "files.FileTable",
                "shaded.org.codehaus.janino.SimpleCompiler")) {
            assertThat(jarOf("dev.sinter." + name)).matches("engine-sql-.*\\.jar");
        }
        assertThat(Collections.list(getClass().getClassLoader().getResources("dev/sinter/SinterException.class")))
                .hasSize(1);
    }

    @Test
    void sparkKeepsItsOwnLibraries() throws Exception {
        assertThat(jarOf("org.codehaus.janino.SimpleCompiler")).isEqualTo("janino-3.1.9.jar");
        assertThat(jarOf("org.antlr.v4.runtime.Parser")).isEqualTo("antlr4-runtime-4.13.1.jar");
        assertThat(jarOf("com.fasterxml.jackson.core.JsonFactory")).isEqualTo("jackson-core-2.21.2.jar");
    }

    @Test
    void nothingInTheMainJarRefersToSpark() throws Exception {
        Path path = Path.of(Session.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        try (JarFile jar = new JarFile(path.toFile())) {
            for (var entry : Collections.list(jar.entries())) {
                String content = new String(jar.getInputStream(entry).readAllBytes(), StandardCharsets.ISO_8859_1);
                assertThat(content.contains("org/apache/spark/") || content.contains("Lscala/"))
                        .as(entry.getName())
                        .isFalse();
            }
        }
    }
}
