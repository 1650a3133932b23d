package dev.sinter.function.collection;

import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import dev.sinter.types.MapType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.MapVector;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.Arrays;

/** Gives one form to nested values that fall in one group: a map's entries are sorted, and zero has no sign. */
public final class NestedKeys {
    private NestedKeys() {}

    /** A key in its one form, or the key itself if its type has no other. */
    public static Expression normalized(Expression key) {
        if (key.type().layout() != Layout.NESTED || !hasSeveralForms(key.type())) {
            return key;
        }
        return Call.of(Implementation.of(NestedKeys.class, "normalize", key.type()), key.type(), key);
    }

    private static boolean hasSeveralForms(DataType type) {
        for (DataType child : type.children()) {
            if (hasSeveralForms(child)) {
                return true;
            }
        }
        return type.isFloating() || type instanceof MapType;
    }

    @Scalar(nulls = "$0")
    public static void normalize(ColumnVector vector, int row, DataType type, Value out) {
        if (!(out.state instanceof Copier)) {
            out.state = new Copier();
        }
        ColumnVector result = out.ownVector(type);
        ((Copier) out.state).append(vector, row, result);
        out.setNested(result, 0);
    }

    private static final class Copier {
        private final Value cell = new Value();
        /** A stack of the sorted positions of the maps that are being copied. */
        private int[] order = {};

        private int used;

        void append(ColumnVector source, int row, ColumnVector target) {
            if (source.isNull(row) || !(source instanceof NestedVector nested)) {
                source.read(row, cell).real += 0.0;
                target.append(cell);
                return;
            }
            NestedVector copy = (NestedVector) target;
            int first = copy.children.length == 0 ? 0 : copy.children[0].size;
            int start = nested.start(row);
            int length = nested.length(row);
            int base = used;
            if (nested instanceof MapVector map) {
                pushSorted(map.keys, start, length);
            }
            for (int i = 0; i < length; i++) {
                int position = nested instanceof MapVector ? order[base + i] : start + i;
                for (int child = 0; child < copy.children.length; child++) {
                    append(nested.children[child], position, copy.children[child]);
                }
            }
            used = base;
            copy.appendSince(first);
        }

        private void pushSorted(ColumnVector keys, int start, int length) {
            if (order.length - used < length) {
                order = Arrays.copyOf(order, ColumnVector.grown(order.length, (long) used + length));
            }
            for (int i = 0; i < length; i++) {
                int low = used;
                int high = used + i;
                while (low < high) {
                    int middle = (low + high) >>> 1;
                    if (keys.compare(order[middle], keys, start + i) <= 0) {
                        low = middle + 1;
                    } else {
                        high = middle;
                    }
                }
                System.arraycopy(order, low, order, low + 1, used + i - low);
                order[low] = start + i;
            }
            used += length;
        }
    }
}
