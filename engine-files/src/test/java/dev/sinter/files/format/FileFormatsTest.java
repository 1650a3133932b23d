package dev.sinter.files.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.types.Schema;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class FileFormatsTest {
    @Test
    void formatsAreFoundByNameAndByEnding() {
        assertThat(FileFormats.named("parquet", "reading").isText()).isFalse();
        assertThat(FileFormats.ofExtension("ndjson", true)).isEqualTo("json");
        assertThat(FileFormats.ofExtension("psv", false)).isEqualTo("csv");
        assertThat(FileFormats.ofExtension("psv", true)).isNull();
    }

    @Test
    void aNameIsNeverThatOfAClass() {
        String name = FileFormats.named("csv", "reading").getClass().getName();
        assertThatThrownBy(() -> FileFormats.named(name, "reading"))
                .hasMessageContaining("0A000")
                .hasMessageContaining("reading files of the format");
    }

    @Test
    void lookingOneUpLoadsNoReaderOrWriter() throws Exception {
        URL[] engine = {home(FileFormats.class), home(Schema.class)};
        List<String> loaded = new ArrayList<>();
        try (URLClassLoader fresh = new URLClassLoader(engine, ClassLoader.getPlatformClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                loaded.add(name);
                return super.findClass(name);
            }
        }) {
            fresh.loadClass(FileFormats.class.getName())
                    .getMethod("named", String.class, String.class)
                    .invoke(null, "json", "reading");
        }
        assertThat(loaded)
                .filteredOn(name -> name.matches("dev.sinter.files.(csv|json|parquet|text).*"))
                .hasSize(5)
                .allMatch(name -> name.endsWith("Provider"));
    }

    private static URL home(Class<?> type) {
        return type.getProtectionDomain().getCodeSource().getLocation();
    }
}
