package dev.sinter.numeric;

import dev.sinter.expression.Scalar;
import dev.sinter.vector.Value;

public final class Decimals {
    private Decimals() {}

    @Scalar
    public static void widen(long unscaled, Value out) {
        out.high = unscaled >> 63;
        out.low = unscaled;
    }
}
