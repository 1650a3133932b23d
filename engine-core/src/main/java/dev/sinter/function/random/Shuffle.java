package dev.sinter.function.random;

import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Value;
import java.util.Random;

/** One worker's stream of random orders. */
final class Shuffle {
    private final Random random;
    private int[] order = {};

    Shuffle(Random random) {
        this.random = random;
    }

    void permute(ArrayVector arrays, int row, Value out) {
        int count = arrays.lengths[row];
        if (count > order.length) {
            order = new int[out.scratch(order.length, count, Integer.BYTES)];
        }
        for (int i = 0; i < count; i++) {
            out.spend(16);
            int other = random.nextInt(i + 1);
            order[i] = order[other];
            order[other] = arrays.starts[row] + i;
        }
        ColumnVector result = out.ownVector(arrays.type);
        ((ArrayVector) result).elements.appendRows(arrays.elements, order, 0, count);
        ((ArrayVector) result).appendArray(0);
        out.setNested(result, 0);
    }
}
