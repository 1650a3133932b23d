package dev.sinter.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.datetime.Zone;
import dev.sinter.numeric.Decimals;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The text is the JDK's, stays within its promised length, and overwrites little beyond it. */
class ScalarTextTest {
    private static final int ROUNDS = Integer.getInteger("rounds", 40_000);

    private final Random random = new Random(17);
    private final StringBuilder builder = new StringBuilder();
    private final byte[] text = new byte[128];

    private void check(int end, String expected, int most) {
        String actual = new String(text, 1, end - 1, StandardCharsets.US_ASCII);
        boolean untouched = text[0] == 0;
        for (int i = end + ScalarText.OVERRUN; i < end + 2 * ScalarText.OVERRUN; i++) {
            untouched &= text[i] == 0;
        }
        if (!actual.equals(expected) || !untouched || actual.length() > most) {
            assertThat(actual).isEqualTo(expected).hasSizeLessThanOrEqualTo(most);
            assertThat(untouched).as(expected).isTrue();
        }
        Arrays.fill(text, (byte) 0);
    }

    private void checkDouble(double value) {
        check(DoubleText.write(text, 1, value, builder), Double.toString(value), DoubleText.BYTES);
    }

    private void checkAround(double value) {
        checkDouble(value);
        checkDouble(-Math.nextUp(value));
        checkDouble(Math.nextDown(value));
    }

    @Test
    void doubles() {
        for (int power = -20; power < 70; power++) {
            checkAround(Math.scalb(1.0, power));
            for (int digit = 0; digit < 100; digit++) {
                checkAround(Double.parseDouble(digit + "E" + power));
            }
        }
        for (double value : new double[] {-0.0, Double.NaN, Double.NEGATIVE_INFINITY, -Double.MIN_NORMAL}) {
            checkDouble(value);
        }
        for (int round = 0; round < ROUNDS; round++) {
            checkDouble(Math.scalb(1 + random.nextDouble(), random.nextInt(-12, 54)));
            checkDouble(Math.scalb((double) anyLong(), -random.nextInt(60)));
            checkAround(anyLong() / Math.pow(10, random.nextInt(20)));
        }
    }

    private long anyLong() {
        return random.nextLong() >> random.nextInt(Long.SIZE);
    }

    private void checkNumber(long value) {
        check(ScalarText.writeInteger(text, 1, value), Long.toString(value), ScalarText.INTEGER_BYTES);
        int scale = random.nextInt(19);
        if (value != Long.MIN_VALUE) {
            String expected = BigDecimal.valueOf(value, scale).toPlainString();
            check(ScalarText.writeDecimal(text, 1, value, scale), expected, ScalarText.DECIMAL_BYTES);
        }
    }

    @Test
    void integersAndDecimals() {
        for (int digits = 0; digits <= 18; digits++) {
            for (int step = -1; step <= 1; step++) {
                checkNumber(Decimals.power(digits) + step);
                checkNumber(-Decimals.power(digits) + step);
            }
        }
        checkNumber(Long.MIN_VALUE);
        checkNumber(Long.MAX_VALUE);
        for (int upper = 0; upper < 10_000; upper++) {
            checkNumber(upper * 10_001L);
            checkNumber(upper * 10_000L);
            checkNumber(upper * 10_000L + 9999);
        }
        for (int round = 0; round < ROUNDS; round++) {
            checkNumber(anyLong());
        }
    }

    @Test
    void datesAndTimestamps() {
        ZoneId id = ZoneId.of("America/St_Johns");
        DateTimeFormatter millis = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSXXXXX");
        DateTimeFormatter micros = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSXXXXX");
        for (int round = 0; round < ROUNDS / 10; round++) {
            int date = random.nextInt() >> random.nextInt(Integer.SIZE);
            check(
                    ScalarText.writeDate(text, 1, date),
                    LocalDate.ofEpochDay(date).toString(),
                    ScalarText.DATE_BYTES);
            long timestamp = round % 2 == 0 ? anyLong() : anyLong() / 1000 * 1000;
            Instant instant = Instant.EPOCH.plus(timestamp, ChronoUnit.MICROS);
            String expected = (timestamp % 1000 == 0 ? millis : micros).format(instant.atZone(id));
            check(ScalarText.writeIsoTimestamp(text, 1, timestamp, Zone.of(id)), expected, ScalarText.TIMESTAMP_BYTES);
        }
    }
}
