package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GzipFilesTest {
    @ParameterizedTest
    @ValueSource(strings = {"csv", "json", "text"})
    void aFaultyLaterMemberIsAnErrorInEveryMode(String format, @TempDir Path folder) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (int member = 0; member < 2; member++) {
            try (OutputStream out = new GZIPOutputStream(bytes)) {
                out.write("{\"a\":1}\n".getBytes(StandardCharsets.UTF_8));
            }
        }
        byte[] whole = bytes.toByteArray();
        byte[] damaged = whole.clone();
        damaged[whole.length / 2] = 1;
        Path file = Files.write(folder.resolve("rows.gz"), whole);
        String sql = "SELECT * FROM " + format + ".`" + file + "`"
                + (format.equals("text") ? "" : " WITH (mode = 'PERMISSIVE')");
        try (Session session = Session.builder().build()) {
            assertThat(session.sql(sql).collectAsList()).hasSize(2);
            for (byte[] faulty : new byte[][] {Arrays.copyOf(whole, whole.length / 2 + 5), damaged}) {
                Files.write(file, faulty);
                assertThatThrownBy(() -> session.sql(sql).collectAsList())
                        .hasMessageContainingAll("rows.gz", "SQLSTATE 22");
            }
        }
    }
}
