package dev.sinter.vector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import dev.sinter.types.ops.ValueText;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class StructVectorTest {
    private static final int ROWS = 200;
    private static final DataType POINT =
            StructType.of(new Field("x", AtomicType.INT), new Field("s", AtomicType.STRING));
    private static final DataType TYPE = StructType.of(
            new Field("point", POINT),
            new Field("list", new ArrayType(POINT)),
            new Field("map", new MapType(AtomicType.INT, POINT)));

    private final Random random = new Random(7);

    @Test
    void rowsSetInAnyOrderEqualTheirSources() {
        NestedVector target = (NestedVector) ColumnVector.of(TYPE, 1);
        for (int round = 0; round < 3; round++) {
            ColumnVector source = ColumnVector.of(TYPE, 0);
            List<Integer> order = new ArrayList<>();
            for (int row = 0; row < ROWS; row++) {
                appendRandom(source);
                order.add(row);
            }
            Collections.shuffle(order, random);
            target.clear();
            target.ensureCapacity(ROWS);
            for (int row : order) {
                if (source.isNull(row)) {
                    target.setNull(row);
                } else {
                    target.set(row, source, row);
                }
            }
            target.size = ROWS;
            ColumnVector copy = ColumnVector.of(TYPE, 0);
            copy.appendRange(target, 0, ROWS);
            for (int row = 0; row < ROWS; row++) {
                assertThat(text(copy, row)).isEqualTo(text(source, row));
                if (!source.isNull(row)) {
                    assertThat(copy.compare(row, source, row)).isZero();
                    assertThat(copy.hash(row)).isEqualTo(source.hash(row));
                }
            }
        }
    }

    private static String text(ColumnVector vector, int row) {
        return vector.isNull(row) ? "NULL" : ValueText.of(vector.read(row, new Value()), TYPE, ZoneOffset.UTC);
    }

    private void appendRandom(ColumnVector vector) {
        if (random.nextInt(5) == 0) {
            vector.appendNull();
        } else if (vector instanceof NestedVector nested) {
            int start = nested.children[0].size;
            for (int count = nested instanceof StructVector ? 1 : random.nextInt(4); count > 0; count--) {
                for (ColumnVector child : nested.children) {
                    appendRandom(child);
                }
            }
            nested.appendSince(start);
        } else {
            int number = random.nextInt(100);
            vector.append(new Value().setLong(number).setString("s" + number));
        }
    }
}
