package dev.sinter.vector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.types.AtomicType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BytesVectorTest {
    private final Random random = new Random(3);

    @Test
    void copiesRowsWhetherOrNotTheyLieEndToEnd() {
        for (int trial = 0; trial < 2000; trial++) {
            BytesVector source = strings(1 + random.nextInt(12), random.nextBoolean());
            BytesVector target = strings(random.nextInt(3), true);
            List<String> expected = read(target);
            int from = random.nextInt(source.size);
            int count = random.nextInt(source.size - from + 1);
            target.appendRange(source, from, count);
            expected.addAll(read(source).subList(from, from + count));
            int[] rows = random.ints(5, 0, source.size).toArray();
            target.appendRows(source, rows, 1, 4);
            IntStream.of(rows).skip(1).forEach(row -> expected.add(read(source).get(row)));
            assertThat(read(target)).isEqualTo(expected);
        }
    }

    private BytesVector strings(int size, boolean inOrder) {
        BytesVector vector = new BytesVector(AtomicType.STRING, size);
        List<Integer> rows = new ArrayList<>(IntStream.range(0, size).boxed().toList());
        if (!inOrder) {
            Collections.shuffle(rows, random);
        }
        for (int row : rows) {
            byte[] bytes = new byte[random.nextBoolean() ? random.nextInt(3) : random.nextInt(40)];
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = (byte) ('a' + random.nextInt(26));
            }
            if (random.nextInt(5) == 0) {
                vector.setNull(row);
            } else {
                vector.set(row, bytes, 0, bytes.length);
            }
        }
        vector.size = size;
        return vector;
    }

    private static List<String> read(BytesVector vector) {
        List<String> values = new ArrayList<>();
        for (int row = 0; row < vector.size; row++) {
            values.add(vector.isNull(row) ? null : vector.read(row, new Value()).string());
        }
        return values;
    }
}
