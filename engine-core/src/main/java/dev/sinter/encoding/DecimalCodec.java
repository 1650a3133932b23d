package dev.sinter.encoding;

import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.vector.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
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
            out.setUnscaled(rescaled(number).unscaledValue());
        } else if (object instanceof BigInteger number) {
            out.setUnscaled(rescaled(new BigDecimal(number)).unscaledValue());
        } else {
            throw wrongClass(object);
        }
    }

    private BigDecimal rescaled(BigDecimal number) {
        BigDecimal shortest = number.scale() > decimal.scale() ? number.stripTrailingZeros() : number;
        long wholeDigits = (long) shortest.precision() - shortest.scale();
        if (number.signum() != 0
                && (shortest.scale() > decimal.scale() || wholeDigits > decimal.precision() - decimal.scale())) {
            throw misfit(
                    "22003",
                    "holds " + number + ", which does not fit " + decimal.sql()
                            + ": round it, or choose another type with @Decimal or Encoders.DECIMAL(precision, scale)");
        }
        return shortest.setScale(decimal.scale(), RoundingMode.UNNECESSARY);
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
