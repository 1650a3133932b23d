package dev.sinter.files.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.context.Settings;
import dev.sinter.context.Workers;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.format.FileScan;
import dev.sinter.files.format.FormatRequest;
import dev.sinter.files.format.SchemaGuess;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.types.Schema;
import dev.sinter.types.ops.ValueText;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.Value;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A guess that is confirmed must give what a survey gives, whatever turns up late in the files. */
class CsvGuessTest {
    private static final int RANGE_BYTES = 2048;
    private static final ZoneId ZONE = ZoneId.of("Europe/Berlin");

    /** For each kind of column, its usual values. */
    private static final String[][] USUAL = {
        {"1", "-20", "300"},
        {"3000000000", "7"},
        {"1.50", "22.25", "-3.1"},
        {"1.234", "22.500"},
        {"1.5e3", "2.25e-30"},
        {"2025-01-02", "2024-02-29"},
        {"2025-03-30 02:30:00", "2025-01-02T03:04:05.678Z"},
        {"01/02/2025", "03/04/2025"},
        {"true", "FALSE"},
        {"pear", "\"a, b\"", "é"},
        {"\"two\nlines\"", "x"},
        {""},
        {"", "5", "\"6\""}
    };

    private static final String[] LATE = {
        "2147483648",
        "9223372036854775808",
        "123456.5",
        "0.12345",
        "1e300",
        "NaN",
        "word",
        "NA",
        "\"NA\"",
        "007",
        " 8 ",
        "\"1,5\"",
        "\"1,234.5\"",
        "$5",
        "12%",
        "2025-02-30",
        "2025-01-02",
        "2025-01-02 03:04:05",
        "13/01/2025",
        "01/13/2025",
        "true",
        "",
        "\"\"",
        "\"a\nb\"",
        "\"a\"\"b\"",
        "\"a\\\"b\"",
        "\"open",
        "5\" disk",
        "one,too many",
        "\"1\n2,3,4\n5\""
    };

    private static final String[] LATE_ROWS = {"", ",,", "1,2", "Total,5,6", "a,b,c", "\"\",,"};

    private static final List<Map<String, String>> OPTIONS = List.of(
            Map.of("header", "true"),
            Map.of("header", "true"),
            Map.of("header", "true", "nullValue", "NA"),
            Map.of("header", "true", "multiLine", "true"),
            Map.of("header", "true", "extraRows", "skip"));

    @TempDir
    Path folder;

    private int confirmed;
    private int mended;

    @Test
    void confirmsOnlyWhatASurveyFinds() throws IOException {
        int cases = Integer.getInteger("cases", 400);
        for (int seed = 0; seed < cases; seed++) {
            check(seed);
        }
        assertThat(confirmed).isGreaterThan(cases / 4);
        assertThat(mended).isGreaterThan(cases / 25);
    }

    private void check(int seed) throws IOException {
        Random random = new Random(seed * 7919L);
        int[] kinds = random.ints(3, 0, USUAL.length).toArray();
        List<DataFile> files = new ArrayList<>();
        for (int i = random.nextInt(4) == 0 ? 3 : 1; i > 0; i--) {
            files.add(write(seed + "-" + i + (random.nextInt(4) == 0 ? ".csv.gz" : ".csv"), text(kinds, random)));
        }
        Map<String, String> options = new HashMap<>(OPTIONS.get(random.nextInt(OPTIONS.size())));
        options.put("inferSchema", "true");
        boolean detect = random.nextInt(4) > 0;
        Supplier<CsvFormat> formats =
                () -> new CsvFormat(new FormatRequest(new FileOptions(options), ZONE, detect, false), RANGE_BYTES);
        BitSet required = BitSet.valueOf(new long[] {random.nextInt(8)});
        QueryContext context = threads(1 + random.nextInt(3));
        SchemaGuess guess = formats.get().guess(files, context);
        if (guess == null) {
            return;
        }
        String found = attempt(guess, files, required, random.nextBoolean(), context);
        if (found != null) {
            confirmed++;
        } else {
            SchemaGuess better = revised(guess, context);
            found = better == null || better.equals(guess) ? null : attempt(better, files, required, false, context);
            mended += found == null ? 0 : 1;
        }
        if (found != null) {
            CsvFormat format = formats.get();
            Schema schema = format.inferTogether(files, threads(1));
            String surveyed = read(schema, file -> format.open(file, schema), files, required, threads(1));
            assertThat(found).as("seed " + seed).isEqualTo(surveyed);
        }
    }

    private static @Nullable SchemaGuess revised(SchemaGuess guess, QueryContext context) {
        try {
            return guess.revised(context);
        } catch (SinterException malformed) {
            return null;
        }
    }

    /** The columns and rows, or null unless the guess is confirmed, which may be asked before anything is read. */
    private static @Nullable String attempt(
            SchemaGuess guess, List<DataFile> files, BitSet required, boolean confirmsFirst, QueryContext context) {
        try {
            guess.require(required);
            if (confirmsFirst && !guess.confirm(context)) {
                return null;
            }
            String rows = read(guess.schema(), guess::open, files, required, context);
            return guess.confirm(context) ? rows : null;
        } catch (SinterException e) {
            return null;
        }
    }

    private static String read(
            Schema schema,
            Function<DataFile, FileScan> scans,
            List<DataFile> files,
            BitSet columns,
            QueryContext context) {
        List<Integer> ordinals =
                columns.stream().filter(i -> i < schema.size()).boxed().toList();
        StringJoiner all = new StringJoiner("\n");
        for (int i = 0; i < schema.size(); i++) {
            all.add(schema.field(i).name()
                    + (columns.get(i) ? schema.field(i).type().sql() : ""));
        }
        for (DataFile file : files) {
            BatchSource source = scans.apply(file).read(ordinals, List.of(), context);
            String[] morsels = new String[source.morsels()];
            AtomicInteger next = new AtomicInteger();
            context.workers().forEach(context.workers().threads(), worker -> {
                try (BatchIterator rows = source.newIterator()) {
                    for (int i = next.getAndIncrement(); i < morsels.length; i = next.getAndIncrement()) {
                        morsels[i] = rowsOf(rows, i);
                    }
                }
            });
            all.add(String.join("", morsels));
        }
        return all.toString();
    }

    private static String rowsOf(BatchIterator rows, int morsel) {
        StringBuilder text = new StringBuilder();
        rows.open(morsel);
        for (ColumnarBatch batch = rows.next(); batch != null; batch = rows.next()) {
            for (int row = 0; row < batch.size; row++) {
                for (ColumnVector column : batch.columns) {
                    Value value = column.read(row, new Value());
                    text.append(value.isNull ? "NULL" : ValueText.of(value, column.type, ZONE))
                            .append('|');
                }
                text.append('\n');
            }
        }
        return text.toString();
    }

    private static String text(int[] kinds, Random random) {
        String[] lines = new String[50 + random.nextInt(600)];
        String[][] cells = new String[lines.length][kinds.length];
        for (String[] row : cells) {
            Arrays.setAll(row, i -> USUAL[kinds[i]][random.nextInt(USUAL[kinds[i]].length)]);
        }
        for (int i = random.nextInt(3); i > 0; i--) {
            cells[random.nextInt(lines.length)][random.nextInt(kinds.length)] = LATE[random.nextInt(LATE.length)];
        }
        Arrays.setAll(lines, i -> String.join(",", cells[i]));
        if (random.nextInt(5) == 0) {
            int row = random.nextBoolean() ? lines.length - 1 : random.nextInt(lines.length);
            lines[row] = LATE_ROWS[random.nextInt(LATE_ROWS.length)];
        }
        String lineEnd = random.nextInt(4) == 0 ? "\r\n" : "\n";
        return "a,b,c" + lineEnd + String.join(lineEnd, lines) + (random.nextBoolean() ? lineEnd : "");
    }

    private DataFile write(String name, String text) throws IOException {
        Path path = folder.resolve(name);
        try (OutputStream file = Files.newOutputStream(path);
                OutputStream out = name.endsWith(".gz") ? new GZIPOutputStream(file) : file) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        }
        return DataFile.of(path);
    }

    private static QueryContext threads(int count) {
        Workers workers = new Workers() {
            @Override
            public int threads() {
                return count;
            }

            @Override
            public void forEach(int tasks, IntConsumer task) {
                CompletableFuture<?>[] all = new CompletableFuture<?>[tasks];
                Arrays.setAll(
                        all, i -> CompletableFuture.runAsync(() -> task.accept(i), job -> new Thread(job).start()));
                Throwable failure = CompletableFuture.allOf(all)
                        .handle((done, thrown) -> thrown)
                        .join();
                if (failure != null) {
                    assertThat(failure.getCause()).isInstanceOf(SinterException.class);
                    throw (SinterException) failure.getCause();
                }
            }
        };
        Settings settings = Settings.defaults();
        return new QueryContext(
                settings,
                new MemoryBudget(settings.memoryLimit()),
                new Cancellation(),
                count == 1 ? Workers.SERIAL : workers);
    }
}
