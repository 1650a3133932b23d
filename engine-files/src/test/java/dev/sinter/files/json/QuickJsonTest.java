package dev.sinter.files.json;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.SinterException;
import dev.sinter.context.Settings;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.format.EncodedFile;
import dev.sinter.files.format.FileScan;
import dev.sinter.files.format.FormatRequest;
import dev.sinter.files.format.SchemaGuess;
import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Bytes decoded in place, ranges and guesses all give the types, rows and errors that one parser over a whole file gives. */
class QuickJsonTest {
    private static final int SEEDS = 300;
    private static final int WHOLE_FILE = 1 << 30;
    private static final ZoneId ZONE = ZoneId.of("Europe/Oslo");
    private static final List<Map<String, String>> OPTIONS = List.of(
            Map.of(),
            Map.of(),
            Map.of(),
            Map.of("mode", "FAILFAST"),
            Map.of("mode", "PERMISSIVE"),
            Map.of("mode", "DROPMALFORMED"),
            Map.of("primitivesAsString", "true"),
            Map.of("prefersDecimal", "true", "inferTimestamp", "true"),
            Map.of("dateFormat", "dd/MM/yyyy", "dropFieldIfAllNull", "true"),
            Map.of("encoding", "ISO-8859-1"));
    private static final List<DataType> OTHER_TYPES = List.of(
            AtomicType.STRING,
            AtomicType.BYTE,
            AtomicType.INT,
            AtomicType.FLOAT,
            AtomicType.DOUBLE,
            AtomicType.DATE,
            AtomicType.TIMESTAMP,
            AtomicType.TIMESTAMP_NTZ,
            new DecimalType(9, 1),
            new DecimalType(38, 18),
            new MapType(AtomicType.STRING, AtomicType.STRING));

    private final QueryContext context = QueryContext.serial(Settings.defaults());

    @TempDir
    Path folder;

    private Map<String, String> options = Map.of();
    private boolean detect;

    @Test
    void randomAndDamagedFilesReadAlike() throws IOException {
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed * 7919L);
            DataFile sound = randomFile(random, false);
            DataFile file = random.nextInt(3) > 0
                    ? sound
                    : write(new RandomJson(random).damaged(Files.readAllBytes(sound.path())));
            int rangeBytes = (int) (1 + file.size() / (1 + random.nextInt(12)));
            assertThat(outcome(() -> inferAndRead(format(false, rangeBytes, true), file)))
                    .as("seed %d", seed)
                    .isEqualTo(outcome(() -> inferAndRead(format(false, splitting(rangeBytes, file), false), file)));
            Schema given = otherSchema(file, random);
            List<Integer> some = some(given, random).stream().boxed().toList();
            assertThat(outcome(() -> rows(format(true, rangeBytes, true).open(file, given), given, some)))
                    .as("seed %d as %s", seed, given)
                    .isEqualTo(outcome(() -> rows(
                            format(true, splitting(rangeBytes, file), false).open(file, given), given, some)));
        }
    }

    @Test
    void aConfirmedGuessGivesWhatTheSurveyGives() throws IOException {
        int right = 0;
        int mended = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed * 104_729L);
            DataFile file = randomFile(random, random.nextInt(6) == 0);
            SchemaGuess guess = format(false, (int) (1 + file.size() / 3), true).guess(List.of(file), context);
            if (guess == null) {
                continue;
            }
            BitSet required = some(guess.schema(), random);
            String rows = outcome(() -> confirmedRows(guess, required, file));
            if (!rows.startsWith("XX")) {
                right++;
            } else if (!outcome(() -> inferAndRead(format(false, WHOLE_FILE, false), file))
                    .startsWith("2")) {
                SchemaGuess better = Objects.requireNonNull(guess.revised(context));
                if (!names(better.schema()).equals(names(guess.schema()))) {
                    assertThat(names(better.schema()))
                            .isEqualTo(names(format(false, WHOLE_FILE, false).infer(file, context)));
                    continue;
                }
                rows = confirmedRows(better, required, file);
                mended++;
            } else {
                continue;
            }
            JsonFormat plain = format(false, WHOLE_FILE, false);
            Schema surveyed = plain.infer(file, context);
            assertThat(rows)
                    .as("seed %d", seed)
                    .isEqualTo(names(surveyed)
                            + rows(
                                    plain.open(file, surveyed),
                                    surveyed,
                                    required.stream().boxed().toList()));
        }
        assertThat(right).isGreaterThan(SEEDS / 20);
        assertThat(mended).isGreaterThan(SEEDS / 20);
    }

    @Test
    void anArrayIsSplitWhateverItsStringsHold() throws IOException {
        String record = "{\"a\":\"\\\\\\\"},{\\\\\",\"b\":[{\"c\":\"]'\"},{\"c\":\"\\\\\\\\\"}]}";
        DataFile file = write(("[" + (record + ",").repeat(9) + record + "]").getBytes(StandardCharsets.UTF_8));
        String expected = inferAndRead(format(false, WHOLE_FILE, false), file);
        JsonOptions checked = new JsonOptions(new FormatRequest(new FileOptions(Map.of()), ZONE, false, false), true);
        for (int rangeBytes = 1; rangeBytes < record.length(); rangeBytes++) {
            assertThat(inferAndRead(format(false, rangeBytes, true), file)).isEqualTo(expected);
            JsonFile split = new JsonFile(file, checked, rangeBytes);
            int starts = 0;
            for (int range = 1; range < split.ranges(); range++) {
                starts += split.start(range, () -> {}) < 0 ? 0 : 1;
            }
            assertThat(starts).isEqualTo(10);
        }
    }

    @Test
    void recordsOfAnyLengthCrossTheWindow() throws IOException {
        Random random = new Random(1);
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < 60; i++) {
            String filler = "é".repeat(random.nextInt(i % 6 == 0 ? 200_000 : 20_000));
            text.append("{\"s\":[\"")
                    .append(filler)
                    .append("\"],\"n\":1")
                    .append("0".repeat(i / 2))
                    .append("}\n");
        }
        DataFile file = write(text.toString().getBytes(StandardCharsets.UTF_8));
        String expected = inferAndRead(format(false, WHOLE_FILE, false), file);
        assertThat(inferAndRead(format(false, 1 << 20, true), file).equals(expected))
                .isTrue();
    }

    /** Damage may make a boundary of lines fall within a value, which changes the error's words but not those of an array. */
    private int splitting(int rangeBytes, DataFile file) {
        JsonOptions checked = new JsonOptions(new FormatRequest(new FileOptions(options), ZONE, detect, false), false);
        return new JsonFile(file, checked, rangeBytes).isArray() ? WHOLE_FILE : rangeBytes;
    }

    private DataFile randomFile(Random random, boolean damaged) throws IOException {
        options = OPTIONS.get(random.nextInt(OPTIONS.size()));
        detect = random.nextBoolean();
        RandomJson json = new RandomJson(random);
        byte[] text = json.file(1 + random.nextInt(100));
        return write(damaged ? json.damaged(text) : text);
    }

    private DataFile write(byte[] text) throws IOException {
        return DataFile.of(Files.write(folder.resolve("data.json"), text));
    }

    private JsonFormat format(boolean schemaGiven, int rangeBytes, boolean quick) {
        return new JsonFormat(
                new FormatRequest(new FileOptions(options), ZONE, detect, schemaGiven), rangeBytes, quick);
    }

    private Schema otherSchema(DataFile file, Random random) {
        try {
            return new Schema(changed(
                    format(false, WHOLE_FILE, false).infer(file, context).fields(), random));
        } catch (SinterException malformed) {
            return new Schema(List.of(new Field("a", AtomicType.STRING)));
        }
    }

    private static List<Field> changed(List<Field> fields, Random random) {
        List<Field> changed = new ArrayList<>();
        for (Field field : fields) {
            changed.add(new Field(field.name(), changed(field.type(), random)));
        }
        return changed;
    }

    private static DataType changed(DataType type, Random random) {
        if (random.nextInt(3) == 0) {
            return OTHER_TYPES.get(type.isNumeric() ? random.nextInt(5) : random.nextInt(OTHER_TYPES.size()));
        }
        if (type instanceof StructType struct) {
            return new StructType(changed(struct.fieldList(), random));
        }
        return type instanceof ArrayType array ? new ArrayType(changed(array.element(), random)) : type;
    }

    private static BitSet some(Schema schema, Random random) {
        BitSet ordinals = new BitSet();
        for (int i = 0; i < schema.size(); i++) {
            ordinals.set(i, random.nextInt(3) > 0);
        }
        return ordinals;
    }

    private static List<String> names(Schema schema) {
        return schema.fields().stream().map(Field::name).toList();
    }

    private String confirmedRows(SchemaGuess guess, BitSet required, DataFile file) {
        guess.require(required);
        String rows =
                rows(guess.open(file), guess.schema(), required.stream().boxed().toList());
        if (!guess.confirm(context)) {
            throw SchemaGuess.refuted();
        }
        return names(guess.schema()) + rows;
    }

    private String outcome(Supplier<String> reading) {
        try {
            return reading.get();
        } catch (SinterException e) {
            return e.sqlState() + e.getMessage();
        } finally {
            assertThat(context.memory().used()).isZero();
        }
    }

    private String inferAndRead(JsonFormat format, DataFile file) {
        Schema schema = format.infer(file, context);
        BitSet all = new BitSet();
        all.set(0, schema.size());
        return rows(format.open(file, schema), schema, all.stream().boxed().toList());
    }

    private String rows(FileScan scan, Schema table, List<Integer> ordinals) {
        Schema schema = new Schema(ordinals.stream().map(table::field).toList());
        BatchSource source = scan.read(ordinals, List.of(), context);
        List<ColumnarBatch> rows = new ArrayList<>();
        try (BatchIterator batches = source.newIterator()) {
            for (int morsel = 0; morsel < source.morsels(); morsel++) {
                batches.open(morsel);
                for (ColumnarBatch batch; (batch = batches.next()) != null; ) {
                    rows.add(batch.copy());
                }
            }
        }
        JsonWriterFormat lines = new JsonWriterFormat(new FileOptions(Map.of()), ZONE, true);
        try {
            byte[] written = EncodedFile.of(lines, schema, rows, context);
            return StructType.of(schema).sql() + "\n" + new String(written, StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
