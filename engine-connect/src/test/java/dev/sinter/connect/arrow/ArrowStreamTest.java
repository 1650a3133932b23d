package dev.sinter.connect.arrow;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.sinter.SinterException;
import dev.sinter.expression.Literal;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.memory.MemoryBudget.Reservation;
import dev.sinter.types.AtomicType;
import dev.sinter.types.StructType;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.Value;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ArrowStreamTest {
    private static final StructType NUMBERS = new StructType().add("n", AtomicType.LONG, false);

    @Test
    void rowsOfAnyTypeComeBackHoweverTheyAreCutIntoBatches() {
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            RandomRows source = new RandomRows(random);
            StructType schema = source.struct(3);
            ArrowWriter writer = new ArrowWriter(schema, ZoneOffset.UTC, random.nextBoolean());
            ByteArrayOutputStream stream = new ByteArrayOutputStream();
            stream.writeBytes(writer.schemaMessage());
            List<List<Literal>> expected = new ArrayList<>();
            for (int i = 0; i < 4; i++) {
                ColumnarBatch batch = source.batch(schema, random.nextInt(20));
                int from = random.nextInt(batch.size / 2 + 1);
                writer.append(batch, from, batch.size - from);
                expected.addAll(rowsOf(batch).subList(from, batch.size));
                if (i == 3 || random.nextInt(3) == 0) {
                    stream.writeBytes(writer.takeBatch());
                }
            }
            stream.writeBytes(ArrowWriter.endOfStream());

            ArrowReader reader = new ArrowReader(new ByteArrayInputStream(stream.toByteArray()), "a test", memory());
            assertEquals(schema, reader.schema(), "seed " + seed);
            assertEquals(expected, rowsOf(reader), "seed " + seed);
        }
    }

    @Test
    void aDamagedStreamGivesRowsThatCanBeReadOrAnErrorThatSaysWhy() {
        int refused = 0;
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed);
            RandomRows source = new RandomRows(random);
            StructType schema = source.struct(2);
            byte[] sound = stream(schema, source.batch(schema, 5));
            for (int i = 0; i < 60; i++) {
                byte[] bytes = sound.clone();
                bytes[random.nextInt(bytes.length)] = (byte) (random.nextBoolean() ? -1 : random.nextInt());
                try {
                    ArrowReader reader = reader(bytes);
                    for (ColumnarBatch batch = reader.next(); batch != null; batch = reader.next()) {
                        assertEquals(batch.size, batch.copy().size);
                    }
                } catch (SinterException e) {
                    assertFalse(e.sqlState().startsWith("XX"), e.getMessage());
                    refused++;
                }
            }
        }
        assertTrue(refused > 500, refused + " were refused");
    }

    @Test
    void aStreamThatIsCutShortNeverPassesForAWholeOne() {
        byte[] whole = stream(NUMBERS, numbers(3));
        for (int length = 0; length < whole.length; length++) {
            byte[] cut = Arrays.copyOf(whole, length);
            assertEquals(
                    "The Arrow stream of a test is damaged: it is cut short",
                    assertThrows(SinterException.class, () -> rowsOf(reader(cut)))
                            .reason());
            assertThrows(
                    UncheckedIOException.class,
                    () -> rowsOf(new ArrowReader(new ByteArrayInputStream(cut), "a test", memory())));
        }
    }

    @Test
    void theReaderReservesWhatItHoldsAndLeavesWhatFollowsItsStream() {
        byte[] bytes = stream(NUMBERS, numbers(10_000));
        ByteArrayInputStream in = new ByteArrayInputStream(Arrays.copyOf(bytes, bytes.length + 3));
        Reservation memory = memory();
        ArrowReader reader = new ArrowReader(in, "a test", memory);
        assertTrue(reader.next().retainedBytes() <= memory.held());
        assertNull(reader.next());
        assertEquals(3, in.available());

        ArrowReader starved =
                new ArrowReader(ByteBuffer.wrap(bytes), "a test", new MemoryBudget(50_000).reservation("rows"));
        assertEquals("53200", assertThrows(SinterException.class, starved::next).sqlState());
    }

    @Test
    void stringsAreMadeValidEachByItself() {
        StructType schema = new StructType().add("s", AtomicType.STRING);
        ColumnarBatch batch = ColumnarBatch.of(schema.children(), 2);
        // Together they are a valid é.
        ((BytesVector) batch.columns[0]).append(new byte[] {'a', (byte) 0xC3}, 0, 2);
        ((BytesVector) batch.columns[0]).append(new byte[] {(byte) 0xA9}, 0, 1);
        batch.size = 2;
        assertEquals(
                List.of(List.of(Literal.of("a\uFFFD")), List.of(Literal.of("\uFFFD"))),
                rowsOf(reader(stream(schema, batch))));
    }

    @Test
    void whatANullsSlotHeldIsNotSent() {
        ColumnarBatch batch = numbers(3);
        batch.columns[0].setNull(2);
        ColumnarBatch read = reader(stream(NUMBERS.asNullable(), batch)).next();
        assertEquals(0, ((LongVector) read.columns[0]).values[2]);
    }

    @Test
    void aNullIsNeverSentInAFieldThatAllowsNone() {
        ColumnarBatch batch = numbers(3);
        batch.columns[0].setNull(1);
        assertEquals(
                "22004",
                assertThrows(SinterException.class, () -> stream(NUMBERS, batch))
                        .sqlState());

        ArrowWriter writer = new ArrowWriter(NUMBERS, ZoneOffset.UTC, false);
        writer.append(batch, 0, 1);
        assertFalse(writer.settleSchema().apply(0).nullable());
        writer.append(batch, 1, 2);
        assertTrue(writer.settleSchema().apply(0).nullable());
        assertEquals(rowsOf(batch), rowsOf(reader(writer.takeStream())));
    }

    private static ColumnarBatch numbers(int rows) {
        ColumnarBatch batch = ColumnarBatch.of(NUMBERS.children(), rows);
        Arrays.setAll(((LongVector) batch.columns[0]).values, row -> row);
        batch.setSize(rows);
        return batch;
    }

    private static byte[] stream(StructType schema, ColumnarBatch batch) {
        ArrowWriter writer = new ArrowWriter(schema, ZoneOffset.UTC, false);
        writer.append(batch, 0, batch.size);
        return writer.takeStream();
    }

    private static ArrowReader reader(byte[] stream) {
        return new ArrowReader(ByteBuffer.wrap(stream), "a test", memory());
    }

    private static Reservation memory() {
        return new MemoryBudget(4 << 20).reservation("rows");
    }

    private static List<List<Literal>> rowsOf(ArrowReader reader) {
        List<List<Literal>> rows = new ArrayList<>();
        for (ColumnarBatch batch = reader.next(); batch != null; batch = reader.next()) {
            rows.addAll(rowsOf(batch));
        }
        return rows;
    }

    private static List<List<Literal>> rowsOf(ColumnarBatch batch) {
        List<List<Literal>> rows = new ArrayList<>();
        for (int row = 0; row < batch.size; row++) {
            List<Literal> values = new ArrayList<>();
            for (ColumnVector column : batch.columns) {
                values.add(new Literal(column.read(row, new Value()), column.type));
            }
            rows.add(values);
        }
        return rows;
    }
}
