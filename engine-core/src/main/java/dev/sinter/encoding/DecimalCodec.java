package dev.sinter.encoding;

import dev.sinter.numeric.Decimals;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.vector.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** {@code BigDecimal} and {@code BigInteger}, which are never rounded. */
public final class DecimalCodec extends Codec {
    private final DecimalType decimal;

    public DecimalCodec(DecimalType type, Class<?> javaClass, String place) {
        super(type, javaClass, place);
        this.decimal = type;
    }

    @Override
    public void write(@Nullable Object object, Value out) {
        if (object == null) {
            out.setNull();
        } else if (object instanceof BigDecimal number) {
            store(number, out);
        } else if (object instanceof BigInteger number) {
            store(new BigDecimal(number), out);
        } else {
            throw wrongClass(object);
        }
    }

    private void store(BigDecimal number, Value out) {
        if (!Decimals.storeExactly(number, decimal, out)) {
            throw misfit(
                    "22003",
                    "holds " + number + ", which does not fit " + decimal.sql()
                            + ": round it, or choose another type with @Decimal or Encoders.DECIMAL(precision, scale)");
        }
    }

    /** These classes hold any decimal exactly, so the source may be wider than this codec's type. */
    @Override
    @Nullable
    Reader presentReader(DataType source, ZoneId zone) {
        boolean whole = javaClass() == BigInteger.class;
        if (source.isIntegral()) {
            return value -> whole ? BigInteger.valueOf(value.low) : BigDecimal.valueOf(value.low);
        }
        if (source instanceof DecimalType from && (!whole || from.scale() == 0)) {
            return value -> whole ? value.decimal(from).toBigInteger() : value.decimal(from);
        }
        return null;
    }
}
