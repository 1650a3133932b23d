package dev.sinter.encoding;

import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.Value;
import java.time.ZoneId;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Arrays of bytes. */
public final class BinaryCodec extends Codec {
    public BinaryCodec(String place) {
        super(AtomicType.BINARY, byte[].class, place);
    }

    @Override
    public void write(@Nullable Object object, Value out) {
        if (object == null) {
            out.setNull();
        } else if (object instanceof byte[] bytes) {
            out.setBytes(bytes, 0, bytes.length);
        } else {
            throw wrongClass(object);
        }
    }

    @Override
    @Nullable
    Reader presentReader(DataType source, ZoneId zone) {
        return source == AtomicType.BINARY
                ? value -> Arrays.copyOfRange(value.bytes, value.offset, value.offset + value.length)
                : null;
    }
}
