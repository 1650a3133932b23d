package dev.sinter.numeric;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The integer arithmetic for decimals of 16 digits and more agrees with exact arithmetic. */
class PrintedDoublesTest {
    private static final int NUMBERS = 20_000;

    private final Random random = new Random(5);

    @Test
    void decimalsNearDoublesAreReadAndToldApart() {
        int printing = 0;
        int told = 0;
        for (int i = 0; i < NUMBERS; i++) {
            BigDecimal near = new BigDecimal(anyDouble()).round(new MathContext(15 + random.nextInt(4)));
            long digits = near.unscaledValue().longValueExact() + (random.nextBoolean() ? 0 : random.nextInt(5) - 2);
            int scale = near.scale();
            if (digits <= 0 || scale < 0 || scale > DecimalFloats.MAX_SCALE) {
                continue;
            }
            BigDecimal number = BigDecimal.valueOf(digits, scale);
            double nearest = Double.parseDouble(number.toString());
            assertThat(DecimalFloats.toDouble(digits, scale)).isEqualTo(nearest);
            boolean prints = number.compareTo(new BigDecimal(NumberOutput.toString(nearest, true))) == 0
                    || (scale > 0 && number.compareTo(new BigDecimal(nearest).round(new MathContext(17))) == 0);
            printing += prints ? 1 : 0;
            if (DecimalFloats.printsBack(digits, scale)) {
                assertThat(prints).as("%s", number).isTrue();
                told++;
            }
        }
        assertThat(told).isGreaterThan(printing * 3 / 4);
    }

    /** Some lie next to a power of two, where the spacing changes. */
    private double anyDouble() {
        double power = Math.scalb(1.0, random.nextInt(90) - 30);
        return random.nextInt(5) == 0
                ? Double.longBitsToDouble(Double.doubleToLongBits(power) + random.nextInt(9) - 4)
                : power * (1 + random.nextDouble());
    }
}
