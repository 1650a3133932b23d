package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Detection gives every record of a random table, or fails and names the option that settles the file. */
class CsvDetectionPropertyTest {
    private static final List<List<String>> HEADERS = List.of(
            List.of("name", "city", "code", "amount", "day"),
            List.of("Full name", "Place", "Code", "Net amount", "Day"),
            List.of("col1", "col2", "col3", "col4", "col5"));

    /** Kinds of columns that a header's names cannot be told from. */
    private static final List<Function<Random, String>> WORDS = List.of(
            random -> word(random).toUpperCase(Locale.ROOT),
            random -> "A" + word(random),
            random -> "A" + word(random) + " B" + word(random),
            CsvDetectionPropertyTest::word);

    private static final List<Function<Random, String>> VALUES = List.of(
            random -> Integer.toString(random.nextInt(100_000)),
            random -> random.nextInt(100) + "." + (10 + random.nextInt(90)),
            random -> Boolean.toString(random.nextBoolean()),
            random -> LocalDate.ofEpochDay(random.nextInt(30_000)).toString(),
            random -> (10 + random.nextInt(14)) + ":" + (10 + random.nextInt(50)),
            random -> "2025-0" + (1 + random.nextInt(9)),
            random -> new UUID(random.nextLong(), random.nextLong()).toString(),
            random -> "10.0." + random.nextInt(256) + "." + random.nextInt(256),
            random -> (char) ('A' + random.nextInt(26)) + "0" + (10 + random.nextInt(90)),
            random -> "/" + word(random) + "/" + word(random) + ".txt");

    /** A table in which an empty cell is NULL. */
    private record Table(List<String> names, List<List<String>> rows, boolean header) {}

    private final Session session = Session.create();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void keepsEveryLineOfAPlainWriter() throws IOException {
        for (int seed = 0; seed < 1000; seed++) {
            Random random = new Random(seed);
            Table table = table(random, random.nextInt(3) * 25, random.nextBoolean());
            String separator = List.of(",", ";", "\t").get(random.nextInt(3));
            // Some writers leave out the separators after a record's last value.
            boolean trims = random.nextInt(4) == 0;
            StringBuilder text = new StringBuilder(table.header ? String.join(separator, table.names) + "\n" : "");
            int lines = 0;
            for (List<String> row : table.rows) {
                String line = String.join(separator, row);
                line = trims ? line.replaceFirst(separator + "+$", "") : line;
                if (!line.isEmpty() || row.size() == 1) {
                    text.append(line).append('\n');
                    lines++;
                }
            }
            Path file = Files.writeString(folder.resolve(seed + ".csv"), text);
            // Lines of different widths may be one column, whose first value is then as good a name as any.
            check(file, lines, trims && !table.header);
        }
    }

    @Test
    void keepsEveryLineThatCopyWrote() throws IOException {
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            Table table = table(random, random.nextInt(3) * 25, random.nextBoolean());
            check(copy(table, seed), table.rows.size(), false);
        }
    }

    @Test
    void readsTablesWithAHeaderAndNoGapsWithoutOptions() {
        for (int seed = 0; seed < 100; seed++) {
            Table table = table(new Random(seed), 0, true);
            DataFrame frame = session.read().file(copy(table, seed).toString());
            assertThat(frame.columns()).as("seed %d", seed).containsExactlyElementsOf(table.names);
            assertThat(frame.count()).as("seed %d", seed).isEqualTo(table.rows.size());
        }
    }

    @Test
    void passesOverCommentsThatCannotBeRows() throws IOException {
        assertThat(read("# Exported: today\nName,City\nAnn,Oslo\n").columns()).containsExactly("Name", "City");
        assertThatThrownBy(() -> read("#1,,\nBob,Oslo,NO\nCy,Lima,PE\n")).hasMessageContaining("`skipRows`");
        assertThatThrownBy(() -> read("# name,city\nAnn,Oslo\nBob,Lima\n")).hasMessageContaining("`skipRows`");
        assertThatThrownBy(() -> read("# version 2\na,b\n1,2\n,\n3,4\n")).hasMessageContaining("`extraRows`");
    }

    private DataFrame read(String text) throws IOException {
        return session.read()
                .file(Files.writeString(Files.createTempFile(folder, "t", ".csv"), text)
                        .toString());
    }

    private void check(Path file, int records, boolean mayBeOneColumn) throws IOException {
        String text = Files.readString(file);
        try {
            DataFrame frame = session.read().file(file.toString());
            boolean named = mayBeOneColumn
                    && List.of(frame.columns()).equals(text.lines().limit(1).toList());
            assertThat(frame.count()).as("%s:%n%s", file, text).isEqualTo(named ? records - 1 : records);
        } catch (SinterException e) {
            assertThat(e.getMessage()).as(text).containsAnyOf("`header`", "`skipRows`", "`extraRows`", "`mode`");
        }
    }

    private Path copy(Table table, int seed) {
        StringJoiner values = new StringJoiner(", ");
        for (List<String> row : table.rows) {
            values.add(row.stream()
                    .map(cell -> cell.isEmpty() ? "NULL" : "'" + cell + "'")
                    .collect(Collectors.joining(", ", "(", ")")));
        }
        Path file = folder.resolve(seed + ".csv");
        session.sql("COPY (VALUES " + values + " AS t(`" + String.join("`, `", table.names) + "`)) TO '" + file
                + "' (header " + table.header + ", nullValue '')");
        return file;
    }

    private static Table table(Random random, int percentNull, boolean header) {
        int width = 1 + random.nextInt(5);
        List<Function<Random, String>> columns = new ArrayList<>();
        for (int i = 0; i < width; i++) {
            List<Function<Random, String>> kinds = random.nextBoolean() ? WORDS : VALUES;
            columns.add(kinds.get(random.nextInt(kinds.size())));
        }
        List<List<String>> rows = new ArrayList<>();
        for (int left = 3 + random.nextInt(6); left > 0; left--) {
            List<String> row = new ArrayList<>();
            for (Function<Random, String> column : columns) {
                row.add(left > 1 && random.nextInt(100) < percentNull ? "" : column.apply(random));
            }
            rows.add(row);
        }
        // A full first line of words above words is a header by definition.
        boolean wordy = WORDS.containsAll(columns)
                && !rows.stream()
                        .filter(row -> !String.join("", row).isEmpty())
                        .findFirst()
                        .orElseThrow()
                        .contains("");
        return new Table(HEADERS.get(random.nextInt(HEADERS.size())).subList(0, width), rows, header || wordy);
    }

    private static String word(Random random) {
        return random.ints(6, 'g', 'z').mapToObj(Character::toString).collect(Collectors.joining());
    }
}
