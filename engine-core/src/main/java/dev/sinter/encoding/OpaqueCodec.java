package dev.sinter.encoding;

import dev.sinter.types.DataType;
import dev.sinter.types.ops.ValueText;
import dev.sinter.vector.Value;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** A row's column of a type that has no Java class: void, or a calendar interval, which is read as its text. */
public final class OpaqueCodec extends Codec {
    public OpaqueCodec(DataType type, String place) {
        super(type, String.class, place);
    }

    @Override
    public void write(@Nullable Object object, Value out) {
        if (object != null) {
            throw wrongClass(object);
        }
        out.setNull();
    }

    @Override
    @Nullable
    Reader presentReader(DataType source, ZoneId zone) {
        return source.equals(type()) ? value -> ValueText.of(value, source, zone) : null;
    }
}
