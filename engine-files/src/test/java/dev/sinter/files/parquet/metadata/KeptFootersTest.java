package dev.sinter.files.parquet.metadata;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.files.access.DataFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeptFootersTest {
    @TempDir
    Path folder;

    @Test
    void parsesAgainOnlyAFooterWhoseBytesHaveChanged() throws IOException, SQLException {
        KeptFooters footers = new KeptFooters();
        DataFile before = write("t", "a");
        Footer first = footers.read(before, null);
        assertThat(footers.read(before, null)).isSameAs(first);

        DataFile after = write("t", "b");

        assertThat(after).isEqualTo(before);
        assertThat(footers.read(after, first).leaves().get(0).path()).isEqualTo("b");
    }

    @Test
    void forgetsTheLeastLatelyUsedBeyondItsShare() throws IOException, SQLException {
        List<DataFile> files = List.of(write("x", "a"), write("y", "a"), write("z", "a"));
        KeptFooters footers = new KeptFooters(2 * Footer.read(files.get(0)).heapBytes());
        Footer x = footers.read(files.get(0), null);
        Footer y = footers.read(files.get(1), null);
        footers.read(files.get(0), null);

        footers.read(files.get(2), null);

        assertThat(footers.read(files.get(0), null)).isSameAs(x);
        assertThat(footers.read(files.get(1), null)).isNotSameAs(y);
    }

    /** All files have one size and time. */
    private DataFile write(String name, String column) throws IOException, SQLException {
        Path path = folder.resolve(name + ".parquet");
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement()) {
            statement.execute("COPY (SELECT 1 AS " + column + ") TO '" + path + "'");
        }
        return DataFile.of(Files.setLastModifiedTime(path, FileTime.fromMillis(1_000_000_000_000L)));
    }
}
