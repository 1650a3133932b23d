package dev.sinter.files.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.files.access.DataFile;
import dev.sinter.table.BatchSource;
import dev.sinter.table.ScanFilter;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.CodeTranslation;
import dev.sinter.vector.ColumnarBatch;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The codes that come with a scan's strings stand for those strings. */
class CodedVectorsTest {
    @Test
    void eachEntryOfEachChunkIsLookedUpOnce(@TempDir Path folder) throws SQLException {
        Path file = folder.resolve("coded.parquet");
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement()) {
            statement.execute("COPY (SELECT if(i % 11 = 0, NULL, 'v' || (i % 7 + i // 8192)) s, i % 3 n"
                    + " FROM range(3 * 8192) t(i)) TO '" + file + "' (ROW_GROUP_SIZE 8192)");
        }
        for (List<ScanFilter> filters :
                List.<List<ScanFilter>>of(List.of(), List.of(new ScanFilter.IntegerRange(1, 1, 1)))) {
            BatchSource source = ParquetText.format(Map.of())
                    .open(DataFile.of(file), ParquetText.schema(file))
                    .read(List.of(0), filters, ParquetText.context());
            CodeTranslation translation = new CodeTranslation(100);
            List<String> lookedUp = new ArrayList<>();
            try (BatchIterator iterator = source.newIterator()) {
                for (int morsel = 0; morsel < source.morsels(); morsel++) {
                    iterator.open(morsel);
                    for (ColumnarBatch batch = iterator.next(); batch != null; batch = iterator.next()) {
                        translate((BytesVector) batch.columns[0], translation, lookedUp);
                    }
                }
            }
            assertThat(lookedUp).hasSize(3 * 7);
        }
    }

    private static void translate(BytesVector strings, CodeTranslation translation, List<String> lookedUp) {
        int[] known = translation.of(strings);
        for (int row = 0; row < strings.size; row++) {
            int code = strings.codes()[row];
            if (!strings.isNull(row)) {
                if (known[code] == CodeTranslation.UNKNOWN) {
                    known[code] = lookedUp.size();
                    lookedUp.add(ParquetText.text(strings, row));
                }
                assertThat(lookedUp.get(known[code])).isEqualTo(ParquetText.text(strings, row));
            }
        }
    }
}
