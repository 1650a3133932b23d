package dev.sinter.spill;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.sinter.SinterException;
import dev.sinter.context.Settings;
import dev.sinter.query.QueryContext;
import dev.sinter.types.ArrayType;
import dev.sinter.types.DataType;
import dev.sinter.types.DataTypes;
import dev.sinter.types.ObjectType;
import dev.sinter.types.StructType;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.BooleanVector;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.FloatVector;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.ObjectVector;
import dev.sinter.vector.RangeVector;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SpillFileTest {
    private static final List<DataType> SCALARS = List.of(
            DataTypes.BooleanType,
            DataTypes.IntegerType,
            DataTypes.LongType,
            DataTypes.FloatType,
            DataTypes.DoubleType,
            DataTypes.createDecimalType(38, 2),
            DataTypes.BinaryType);

    private final Random random = new Random(1);

    @TempDir
    Path directory;

    private QueryContext context;

    @BeforeEach
    void start() {
        context = QueryContext.serial(Settings.defaults().with("temp_directory", directory.toString()));
    }

    @AfterEach
    void end() {
        context.memory().close();
    }

    @Test
    void everyLayoutComesBackAsItWasWritten() {
        for (int round = 0; round < 60; round++) {
            List<DataType> types = List.of(randomType(3), randomType(2), SCALARS.get(round % SCALARS.size()));
            ColumnarBatch rows = randomRows(types, round % 10 == 0 ? 9000 : 50);
            try (SpillFile file = context.spills().create(types)) {
                int[] bounds = {3, 10, 10, 11, rows.size};
                long[] offsets = file.write(rows, bounds);
                ColumnarBatch read = ColumnarBatch.of(types, 0);
                file.read(file.write(rows, 0, 3), read);
                file.readMore(new Block(offsets[0], offsets[4] - offsets[0], rows.size - 3), read);
                assertSameRows(read, rows, 0);
                assertThat(read.size).isEqualTo(rows.size);
            }
        }
    }

    @Test
    void aRunIsReadInOrderAnyNumberOfTimes() {
        ColumnarBatch rows = randomRows(SCALARS, 5000);
        SpilledRun run = context.spills().run(SCALARS);
        run.append(rows);
        for (int pass = 0; pass < 2; pass++) {
            int seen = 0;
            BatchIterator batches = run.iterator();
            for (ColumnarBatch batch = batches.next(); batch != null; batch = batches.next()) {
                assertSameRows(batch, rows, seen);
                seen += batch.size;
            }
            assertThat(seen).isEqualTo(5000);
        }
    }

    @Test
    void theRoomOfAClosedFileIsUsedAgain() {
        ColumnarBatch rows = randomRows(SCALARS, 1000);
        for (int i = 0; i < 20; i++) {
            try (SpillFile file = context.spills().create(SCALARS)) {
                Block block = file.write(rows, 0, rows.size);
                assertThat(context.spills().peakBytes()).isLessThan(2 * block.bytes());
            }
        }
    }

    @Test
    void objectsStayThemselvesAndAreCounted() {
        List<DataType> types = List.of(new ObjectType(Object.class));
        ColumnarBatch rows = ColumnarBatch.of(types, 1);
        Object object = new Object();
        ((ObjectVector) rows.columns[0]).values[0] = object;
        rows.setSize(1);
        ColumnarBatch read = rows.emptyLike(0);
        try (SpillFile file = context.spills().create(types)) {
            file.read(file.write(rows, 0, 1), read);
            assertThat(context.memory().used()).isPositive();
        }
        assertThat(ObjectVector.at(read.columns[0], 0)).isSameAs(object);
        assertThat(context.memory().used()).isZero();
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void anOpenFileHasNoName() {
        writeSomething();
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void anInterruptIsACancellation() {
        Thread.currentThread().interrupt();
        try {
            assertThat(assertThrows(SinterException.class, this::writeSomething).sqlState())
                    .isEqualTo("57014");
        } finally {
            Thread.interrupted();
        }
    }

    @Test
    void anUnusableDirectoryIsNamed() throws IOException {
        Path inside = Files.createFile(directory.resolve("file")).resolve("inside");
        context = QueryContext.serial(Settings.defaults().with("temp_directory", inside.toString()));
        SinterException failure = assertThrows(SinterException.class, this::writeSomething);
        assertThat(failure.sqlState()).isEqualTo("58030");
        assertThat(failure.reason()).contains("temp_directory " + inside);
    }

    private void writeSomething() {
        context.spills().run(SCALARS).append(randomRows(SCALARS, 10));
    }

    private static void assertSameRows(ColumnarBatch actual, ColumnarBatch expected, int from) {
        for (int i = 0; i < actual.columns.length; i++) {
            ColumnVector read = actual.columns[i];
            ColumnVector written = expected.columns[i];
            assertThat(read.size).isEqualTo(actual.size);
            boolean same = true;
            for (int row = 0; row < actual.size; row++) {
                same &= read.isNull(row) == written.isNull(from + row)
                        && (read.isNull(row) || read.compare(row, written, from + row) == 0);
            }
            assertThat(same).as("%s", read.type).isTrue();
        }
    }

    private DataType randomType(int depth) {
        return switch (depth == 0 ? 3 : random.nextInt(4)) {
            case 0 -> new ArrayType(randomType(depth - 1));
            case 1 -> DataTypes.createMapType(DataTypes.IntegerType, randomType(depth - 1));
            case 2 -> new StructType().add("a", randomType(depth - 1)).add("b", randomType(depth - 1));
            default -> SCALARS.get(random.nextInt(SCALARS.size()));
        };
    }

    /** Rows whose strings and arrays do not all lie in the order of the rows. */
    private ColumnarBatch randomRows(List<DataType> types, int count) {
        ColumnarBatch rows = ColumnarBatch.of(types, 0);
        for (ColumnVector column : rows.columns) {
            for (int row = 0; row < count; row++) {
                appendRandom(column);
                if (row > 0 && !column.isNull(row) && random.nextInt(4) == 0) {
                    if (column instanceof RangeVector ranges) {
                        ranges.starts[row] = 0;
                    } else if (column instanceof BytesVector strings) {
                        strings.starts[row] = 0;
                    }
                }
            }
        }
        rows.size = count;
        return rows;
    }

    private void appendRandom(ColumnVector column) {
        if (random.nextInt(9) == 0) {
            column.appendNull();
        } else if (column instanceof NestedVector nested) {
            int start = nested.children[0].size;
            for (int parts = nested instanceof StructVector ? 1 : random.nextInt(4); parts > 0; parts--) {
                for (ColumnVector child : nested.children) {
                    appendRandom(child);
                }
            }
            nested.appendSince(start);
        } else if (column instanceof BytesVector strings) {
            byte[] bytes = new byte[random.nextInt(random.nextInt(2000) == 0 ? 200_000 : 20)];
            random.nextBytes(bytes);
            strings.append(bytes, 0, bytes.length);
        } else {
            Value value = new Value();
            if (column instanceof DoubleVector || column instanceof FloatVector) {
                value.setDouble(random.nextFloat());
            } else {
                value.setLong(column instanceof BooleanVector ? random.nextInt(2) : random.nextLong());
                value.high = random.nextInt();
            }
            column.append(value);
        }
    }
}
