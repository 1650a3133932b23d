package dev.sinter.text;

import static dev.sinter.numeric.Constants.UTC;
import static dev.sinter.numeric.Constants.evaluate;
import static dev.sinter.numeric.Constants.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.SinterException;
import dev.sinter.cast.Casts;
import dev.sinter.cast.TypedLiterals;
import dev.sinter.expression.Literal;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TextParsersTest {
    private static final String NUMBER_CHARACTERS = "0123456789012345678901234567890123456789..--+eE /:";

    private static String parse(String text, DataType type) {
        return evaluate(Casts.to(Literal.of(text), type, UTC));
    }

    private static void assertMalformed(DataType type, String... texts) {
        for (String text : texts) {
            assertThat(parse(text, type)).as(text).isEqualTo("22018");
        }
    }

    private static String outcome(Supplier<Object> parser) {
        try {
            return parser.get().toString();
        } catch (NumberFormatException | ArithmeticException | SinterException e) {
            return "refused";
        }
    }

    @Property(seed = "1", tries = 200)
    void numbersAmongOtherBytesAgreeWithTheJdk(@ForAll long seed) {
        Random random = new Random(seed);
        for (int i = 0; i < 60; i++) {
            StringBuilder characters = new StringBuilder();
            random.ints(random.nextInt(i % 2 == 0 ? 10 : 24), 0, NUMBER_CHARACTERS.length())
                    .forEach(index -> characters.append(NUMBER_CHARACTERS.charAt(index)));
            String text = i % 5 == 0 ? "" + random.nextGaussian() * Math.pow(10, i - 30) : characters.toString();
            byte[] bytes = ("7" + text + "7".repeat(random.nextInt(9))).getBytes(StandardCharsets.UTF_8);
            int length = text.length();
            assertThat(outcome(() -> TextParsers.parseInt(bytes, 1, length)))
                    .as(text)
                    .isEqualTo(outcome(() -> Integer.parseInt(text.trim())));
            assertThat(outcome(() -> TextParsers.parseLong(bytes, 1, length)))
                    .as(text)
                    .isEqualTo(outcome(() -> Long.parseLong(text.trim())));
            assertThat(outcome(() -> TextParsers.parseDouble(bytes, 1, length)))
                    .as(text)
                    .isEqualTo(outcome(() -> Double.parseDouble(text)));
            assertThat(outcome(() -> TextParsers.parseFloat(bytes, 1, length)))
                    .as(text)
                    .isEqualTo(outcome(() -> Float.parseFloat(text)));
            if (!text.toLowerCase(Locale.ROOT).contains("e")) {
                assertThat(outcome(() -> TextParsers.parseDecimal(bytes, 1, length, 9, 2)))
                        .as(text)
                        .isEqualTo(outcome(() -> unscaled(text)));
            }
        }
    }

    private static Object unscaled(String text) {
        BigDecimal rounded = new BigDecimal(text.trim()).setScale(2, RoundingMode.HALF_UP);
        return rounded.precision() > 9 ? "refused" : rounded.unscaledValue();
    }

    @Test
    void integersReachTheirLimitsAndNoFurther() {
        assertThat(parse("-9223372036854775808", AtomicType.LONG)).isEqualTo("-9223372036854775808");
        assertThat(parse("\t+000000000000000000000127\n", AtomicType.BYTE)).isEqualTo("127");
        assertThat(parse("-32768", AtomicType.SHORT)).isEqualTo("-32768");
        assertMalformed(AtomicType.LONG, "9223372036854775808", "-9223372036854775809", "", "-", "1.0", "12345é7");
        assertMalformed(AtomicType.BYTE, "128", "-129");
    }

    @Test
    void wordsAreReadInEitherCase() {
        assertThat(parse(" Yes ", AtomicType.BOOLEAN)).isEqualTo("true");
        assertThat(parse("F", AtomicType.BOOLEAN)).isEqualTo("false");
        assertMalformed(AtomicType.BOOLEAN, "", "tru", "2");
        assertThat(parse("-INF", AtomicType.DOUBLE)).isEqualTo("-Infinity");
        assertThat(parse("nan", AtomicType.FLOAT)).isEqualTo("NaN");
    }

    @Test
    void aHugeExponentIsNotExpanded() {
        assertThat(parse("1e999999999", new DecimalType(38, 2))).isEqualTo("22003");
        assertThat(parse("1e-999999999", new DecimalType(9, 2))).isEqualTo("0.00");
        assertThat(parse("0." + "0".repeat(60) + "1", new DecimalType(38, 2))).isEqualTo("0.00");
    }

    @Test
    void datesMayBePartialOrFollowedByATime() {
        assertThat(parse("2024", AtomicType.DATE)).isEqualTo("2024-01-01");
        assertThat(parse(" 2024-2-9T whenever", AtomicType.DATE)).isEqualTo("2024-02-09");
        assertThat(parse("2024-02-29", AtomicType.DATE)).isEqualTo("2024-02-29");
        assertMalformed(
                AtomicType.DATE,
                "",
                "2023-02-29",
                "24-01-01",
                "2024-13-01",
                "2024-01 x",
                "2024-01-",
                "2024/01/01",
                "9999999-01-01");
    }

    @Test
    void timestampsTakeFractionsAndZones() {
        assertThat(parse("2024-02-09 10:30:15.12345678", AtomicType.TIMESTAMP)).isEqualTo("2024-02-09 10:30:15.123456");
        for (String text : List.of(
                "2024-02-09T10:00:00Z",
                "2024-02-09 15:30:00.0+05:30",
                "2024-02-09 02:00:00-08",
                "2024-2-9 11:3:0+1:3",
                "2024-02-09 11:00:00 Europe/Paris",
                "2024-02-09 10")) {
            assertThat(parse(text, AtomicType.TIMESTAMP)).as(text).isEqualTo("2024-02-09 10:00:00");
        }
        assertMalformed(
                AtomicType.TIMESTAMP,
                "",
                "2024-02-09 24:00:00",
                "2024-02-09 10:00:00 Nowhere",
                "2024-02-09 10:00:00+19:00",
                "999999-01-01");
    }

    @Test
    void intervalLiteralsTakeTheirTypesFromTheirUnits() {
        assertThat(TypedLiterals.interval("90", "DAY", null).sql()).isEqualTo("INTERVAL '90' DAY");
        assertThat(TypedLiterals.interval("--1-2", "year", "month").sql()).isEqualTo("INTERVAL '1-2' YEAR TO MONTH");
        assertThat(TypedLiterals.interval("100:2.5", "minute", "second").sql())
                .isEqualTo("INTERVAL '100:02.5' MINUTE TO SECOND");
        assertThat(TypedLiterals.interval("interval 2 weeks - 3 milliseconds").sql())
                .isEqualTo("INTERVAL '13 23:59:59.997' DAY TO SECOND");
        assertThat(refusal(() -> TypedLiterals.interval("1-12", "year", "month")))
                .isEqualTo("22006");
        assertThat(refusal(() -> TypedLiterals.interval("1", "year", "second"))).isEqualTo("22006");
        assertThat(refusal(() -> TypedLiterals.interval("1.5", "day", null))).isEqualTo("22006");
        assertThat(refusal(() -> TypedLiterals.interval("1 month 1 day"))).isEqualTo("42604");
        assertThat(refusal(() -> TypedLiterals.interval("999999999 days"))).isEqualTo("22015");
        assertThat(refusal(() -> TypedLiterals.of(AtomicType.DATE, "2024-02-30", ZoneOffset.UTC)))
                .isEqualTo("42604");
    }
}
