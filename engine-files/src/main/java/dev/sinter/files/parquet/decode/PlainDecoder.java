package dev.sinter.files.parquet.decode;

import dev.sinter.files.parquet.metadata.PhysicalType;
import dev.sinter.files.parquet.metadata.SchemaNode;
import dev.sinter.vector.BooleanVector;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.DoubleVector;
import dev.sinter.vector.FloatVector;
import dev.sinter.vector.IntVector;
import dev.sinter.vector.LongVector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** PLAIN: values back to back, booleans as bits, and byte arrays each after its length. */
public final class PlainDecoder implements ValueDecoder {
    private final PageInput input;
    private final SchemaNode leaf;
    private long bit;

    PlainDecoder(PageInput input, SchemaNode leaf) {
        this.input = input;
        this.leaf = leaf;
        bit = 8L * input.position;
    }

    /** Where the values that have been read end in the page. */
    public int position() {
        return leaf.physical() == PhysicalType.BOOLEAN ? (int) ((bit + 7) >>> 3) : input.position;
    }

    @Override
    public void read(ColumnVector out, int count) {
        int at = out.size;
        if (out instanceof BytesVector bytes) {
            boolean fixed = leaf.physical() != PhysicalType.BYTE_ARRAY;
            for (int i = 0; i < count; i++) {
                int length = fixed ? leaf.width() : input.nextInt();
                bytes.set(at + i, input.bytes, input.take(length), length);
            }
        } else if (out instanceof BooleanVector booleans) {
            if (bit + count > 8L * input.end) {
                throw PageInput.cutShort();
            }
            for (int i = 0; i < count; i++, bit++) {
                booleans.values[at + i] = (input.bytes[(int) (bit >>> 3)] >> (int) (bit & 7) & 1) != 0;
            }
        } else {
            int start = input.take((long) count * leaf.width());
            ByteBuffer buffer =
                    ByteBuffer.wrap(input.bytes, start, input.position - start).order(ByteOrder.LITTLE_ENDIAN);
            if (out instanceof IntVector ints) {
                buffer.asIntBuffer().get(ints.values, at, count);
            } else if (out instanceof LongVector longs) {
                buffer.asLongBuffer().get(longs.values, at, count);
            } else if (out instanceof FloatVector floats) {
                buffer.asFloatBuffer().get(floats.values, at, count);
            } else {
                buffer.asDoubleBuffer().get(((DoubleVector) out).values, at, count);
            }
        }
    }
}
