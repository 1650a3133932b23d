package dev.sinter.function.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.vector.Value;
import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.IllegalFormatException;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PlainFormatsTest {
    private static final DecimalType DECIMAL = new DecimalType(18, 3);

    private record Argument(Value value, DataType type, Object boxed) {}

    private final Random random = new Random(18);

    @Test
    void formatStringAgreesWithTheJdk() {
        Value out = new Value();
        for (int round = 0; round < 20_000; round++) {
            String format = pick("", "é %% ") + "%" + pick("", "", "7", "-7", "09", "02", "0", ",")
                    + pick("s", "d", "f", ".0f", ".2f", ".5f") + pick("", "", "|", " %s");
            Argument first = random.nextInt(4) == 0 ? string() : number();
            Argument second = string();
            String expected;
            try {
                expected = String.format(Locale.US, format, first.boxed, second.boxed);
            } catch (IllegalFormatException invalid) {
                expected = null;
            }
            Value[] values = {first.value, second.value};
            if (new PlainFormat(format).fill(values, List.of(first.type, second.type), out)) {
                assertThat(out.string()).as("%s of %s", format, first.boxed).isEqualTo(expected);
            }
        }
        Value[] values = {new Value().setString("é"), new Value().setLong(-42)};
        assertThat(new PlainFormat("%s-%05d").fill(values, List.of(AtomicType.STRING, AtomicType.INT), out))
                .isTrue();
        assertThat(out.string()).isEqualTo("é--0042");
    }

    @Test
    void formatNumberAgreesWithTheJdk() {
        Value out = new Value();
        for (int decimals = 0; decimals < 12; decimals++) {
            DecimalFormat format = new DecimalFormat("#,##0", DecimalFormatSymbols.getInstance(Locale.US));
            format.setMinimumFractionDigits(decimals);
            for (int round = 0; round < 2000; round++) {
                Argument number = number();
                JavaFormats.withDecimals(number.value, decimals, number.type, out);
                assertThat(out.string()).as("%s", number.boxed).isEqualTo(format.format(number.boxed));
            }
        }
    }

    private Argument string() {
        String text = pick("", "a", "é", "a longer one");
        return new Argument(new Value().setString(text), AtomicType.STRING, text);
    }

    private Argument number() {
        long whole = random.nextInt(50) == 0 ? Long.MIN_VALUE : random.nextLong() >> random.nextInt(64);
        double real = random.nextInt(50) == 0 ? -0.0 / random.nextInt(2) : whole / 1000.0;
        return switch (random.nextInt(4)) {
            case 0 -> new Argument(new Value().setLong(whole), AtomicType.LONG, whole);
            case 1 -> new Argument(new Value().setLong(whole / 16), DECIMAL, BigDecimal.valueOf(whole / 16, 3));
            case 2 -> new Argument(new Value().setDouble((float) real), AtomicType.FLOAT, (float) real);
            default -> new Argument(new Value().setDouble(real), AtomicType.DOUBLE, real);
        };
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
