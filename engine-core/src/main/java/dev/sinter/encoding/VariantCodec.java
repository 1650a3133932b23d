package dev.sinter.encoding;

import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.ops.JavaScalars;
import dev.sinter.types.ops.TypeOps;
import dev.sinter.variant.VariantVal;
import dev.sinter.vector.Value;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Variants, as {@link VariantVal}s. */
public final class VariantCodec extends Codec {
    public VariantCodec(String place) {
        super(AtomicType.VARIANT, VariantVal.class, place);
    }

    @Override
    public void write(@Nullable Object object, Value out) {
        if (object == null) {
            out.setNull();
        } else if (!TypeOps.of(type()).fromJava(object, type(), out)) {
            throw wrongClass(object);
        }
    }

    @Override
    @Nullable
    Reader presentReader(DataType source, ZoneId zone) {
        return source == AtomicType.VARIANT ? value -> JavaScalars.of(value, source) : null;
    }
}
