package dev.sinter.spark.code;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EngineJarsTest {
    @Test
    void classesBecomeAJarWhereverTheyLie(@TempDir Path folder) throws IOException {
        Path classes = folder.resolve("my classes");
        Files.writeString(Files.createDirectories(classes.resolve("a/b")).resolve("C.class"), "code");
        Path scratch = folder.resolve("scratch");

        Path packed = EngineJars.jarOf(classes.toUri().toURL(), scratch);
        Path unwrapped =
                EngineJars.jarOf(URI.create("jar:" + packed.toUri() + "!/").toURL(), scratch);

        assertThat(EngineJars.jarOf(classes.toUri().toURL(), scratch))
                .isEqualTo(packed)
                .isNotEqualTo(unwrapped);
        assertThat(EngineJars.jarOf(packed.toUri().toURL(), scratch)).isEqualTo(packed);
        try (JarFile jar = new JarFile(unwrapped.toFile())) {
            assertThat(jar.getInputStream(jar.getEntry("a/b/C.class"))).hasContent("code");
        }
    }
}
