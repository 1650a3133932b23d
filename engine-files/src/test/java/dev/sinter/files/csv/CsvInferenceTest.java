package dev.sinter.files.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.SinterException;
import dev.sinter.context.Settings;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.format.FormatRequest;
import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.types.DataType;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CsvInferenceTest {
    @TempDir
    Path folder;

    @Test
    void aValueFarDownWidensTheType() throws IOException {
        String rows = "a,b,c,d,e,f\n" + "1,1,1,1,2025-01-14,true\n".repeat(3000);
        assertThat(types(rows + "3000000000,1.25,x,007,2025-01-14 10:00,maybe\n"))
                .containsExactly("bigint", "decimal(3,2)", "string", "string", "timestamp", "string");
    }

    @Test
    void choosesATypeThatKeepsEveryDigit() throws IOException {
        String header = "a,b,c,d,e,f,g\n";
        String row = "-2147483648,-9223372036854775808,9223372036854775808,1.0E-300," + "9".repeat(39)
                + ",+4915112345678,192.168.100.200\n";
        assertThat(types(header + row))
                .containsExactly("int", "bigint", "decimal(19,0)", "double", "string", "string", "string");
    }

    @Test
    void widensAcrossFilesByName() throws IOException {
        assertThat(types("a,b,c\n1,,01\n", "c;b;a\n2;2025-01-14;10,5\n"))
                .containsExactly("decimal(3,1)", "date", "string");
    }

    @Test
    void doesNotTakeTheFirstRowsOfHeadlessFilesForNames() {
        assertThatThrownBy(() -> types("Ada,Oslo\nAl,Graz\n", "Bo,Lyon\nCy,Rome\n"))
                .hasMessageContaining("`header`");
    }

    @Test
    void readsAnyTextOrFailsWithACause() throws IOException {
        String[] pieces = {
            ",",
            ";",
            "\n",
            "\n",
            "\r",
            "\"",
            "\\",
            " ",
            "1",
            "1,5",
            "a",
            "-",
            "€",
            "(",
            "3/4/2025",
            "Total",
            "sep=",
            "e"
        };
        for (int seed = 0; seed < 1500; seed++) {
            Random random = new Random(seed);
            StringBuilder text = new StringBuilder();
            random.ints(random.nextInt(20), 0, pieces.length).forEach(piece -> text.append(pieces[piece]));
            DataFile file = DataFile.of(Files.writeString(folder.resolve("any.csv"), text));
            CsvFormat format = format(seed % 4 != 0, 1 + seed % 9);
            QueryContext context = QueryContext.serial(Settings.defaults());
            try {
                Schema schema = format.infer(file, context);
                BatchSource source = format.open(file, schema)
                        .read(IntStream.range(0, schema.size()).boxed().toList(), List.of(), context);
                try (BatchIterator iterator = source.newIterator()) {
                    for (int morsel = 0; morsel < source.morsels(); morsel++) {
                        iterator.open(morsel);
                        for (ColumnarBatch batch = iterator.next(); batch != null; batch = iterator.next()) {
                            assertThat(batch.size).isPositive();
                        }
                    }
                }
            } catch (SinterException e) {
                // A value never fails to be read as the type that was found for it.
                assertThat(e.getMessage())
                        .as("seed %d", seed)
                        .contains("any.csv")
                        .containsAnyOf("22P04", "Ambiguous");
            }
        }
    }

    private List<String> types(String... texts) throws IOException {
        List<DataFile> files = new ArrayList<>();
        for (String text : texts) {
            files.add(DataFile.of(Files.writeString(folder.resolve(files.size() + ".csv"), text)));
        }
        Schema schema = format(true, 4096).inferTogether(files, QueryContext.serial(Settings.defaults()));
        return schema.types().stream().map(DataType::sql).toList();
    }

    private static CsvFormat format(boolean detect, int rangeBytes) {
        return new CsvFormat(
                new FormatRequest(new FileOptions(Map.of("inferSchema", "true")), ZoneOffset.UTC, detect, false),
                rangeBytes);
    }
}
