package dev.sinter.numeric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.types.DecimalType;
import dev.sinter.vector.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class NumeralsTest {
    @Test
    void roundsAsTheWholeNumberDoes() {
        Random random = new Random(1);
        for (int i = 0; i < 2000; i++) {
            String text = List.of("", "-", "+").get(random.nextInt(3))
                    + digits(random)
                    + (random.nextBoolean() ? "." + digits(random) : "")
                    + (random.nextBoolean() ? "e" + (random.nextInt(600) - 300) : "");
            for (RoundingMode mode : List.of(RoundingMode.UP, RoundingMode.DOWN, RoundingMode.HALF_EVEN)) {
                MathContext rounding = new MathContext(1 + random.nextInt(99), mode);
                assertThat(Numerals.parse(text).round(rounding))
                        .as(text)
                        .isEqualTo(new BigDecimal(text).round(rounding));
            }
        }
    }

    /** Runs of one digit, since it is long runs of 0 or 9 that decide a rounding. */
    private static String digits(Random random) {
        StringBuilder digits = new StringBuilder();
        for (int run = random.nextInt(4); run >= 0; run--) {
            String digit = List.of("0", "0", "1", "5", "9").get(random.nextInt(5));
            digits.append(digit.repeat(1 + random.nextInt(random.nextBoolean() ? 2 : 120)));
        }
        return digits.toString();
    }

    @Test
    void keepsFewDigitsOfMillions() {
        BigDecimal number = Numerals.parse("1" + "0".repeat(2_000_000) + "e-2000000");
        assertThat(number).isEqualByComparingTo("1");
        assertThat(number.precision()).isBetween(39, 101);
    }

    @Test
    void refusesLongTextThatIsNoNumber() {
        String digits = "1".repeat(200);
        for (String text : List.of(
                digits + "x",
                digits + ".1.",
                digits + "e",
                "--" + digits,
                ".e" + "0".repeat(200),
                digits + "e2147483647")) {
            assertThatThrownBy(() -> Numerals.parse(text)).as(text).isInstanceOf(NumberFormatException.class);
        }
    }

    @Test
    void storesALongNumberExactlyOnlyIfNothingIsLost() {
        BigInteger power = BigInteger.TEN.pow(20_000);
        DecimalType type = new DecimalType(5, 2);
        Value out = new Value();
        assertThat(Decimals.storeExactly(new BigDecimal(power, 20_000), type, out))
                .isTrue();
        assertThat(out.low).isEqualTo(100);
        assertThat(Decimals.storeExactly(new BigDecimal(power.add(BigInteger.ONE), 20_000), type, out))
                .isFalse();
        assertThat(Decimals.storeExactly(new BigDecimal("1e-999999999"), type, out))
                .isFalse();
    }
}
