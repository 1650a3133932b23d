package dev.sinter.datetime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.SinterException;
import dev.sinter.vector.Value;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DatetimePatternTest {
    private static final Zone ZONE = Zone.named("America/Los_Angeles");

    @Test
    void plainPatternsFormatAsTheJdkDoes() {
        Random random = new Random(1);
        Value text = new Value();
        for (String pattern : List.of(
                "y yy yyy yyyy yyyyyy M MM MMM MMMM d dd D DD DDD",
                "E EEE EEEE H HH h hh m mm s ss a S SSS SSSSSS SSSSSSSSS",
                "yyyy'T''é'MM''dd年",
                "dd/MM/yyyy HH:mm:ss.SS",
                "ssmmHH.SSSSSS",
                "HH:mm Z",
                "yyyy-MM-dd'T'HH:mm:ssXXX")) {
            DatetimePattern prepared = DatetimePattern.forFormatting(pattern);
            DateTimeFormatter expected = DateTimeFormatter.ofPattern(pattern.replace('y', 'u'), Locale.US);
            for (int i = 0; i < 2000; i++) {
                long timestamp = random.nextLong() >> (4 + random.nextInt(10));
                prepared.format(timestamp, ZONE, text);
                Instant instant = Instant.EPOCH.plus(timestamp, ChronoUnit.MICROS);
                assertThat(text.string()).isEqualTo(expected.format(instant.atZone(ZONE.id())));
            }
        }
    }

    /** An empty optional section changes nothing but sends a pattern to the general parser. */
    @Test
    void plainPatternsParseAsTheGeneralParserDoes() {
        Random random = new Random(2);
        Value text = new Value();
        for (String pattern : List.of(
                "yyyy-MM-dd HH:mm:ss.SSSSSS",
                "yyyyMMddHHmmss",
                "M/d/yy H:m:s.S",
                "ddMMMyyyy",
                "MM-dd",
                "HH'h'mm",
                "dd.MM.yyyy",
                "yyyy-MM-dd'T'HH:mm:ss.SSSXXX",
                "H:mXXX",
                "dd/MMM/yyyy:HH:mm:ss Z",
                "d MMMM yyyy h:mm a",
                "ahhmmMMMM")) {
            DatetimePattern format = DatetimePattern.forFormatting(pattern);
            DatetimePattern plain = DatetimePattern.forParsing(pattern);
            DatetimePattern general = DatetimePattern.forParsing(pattern + "[]");
            for (int i = 0; i < 1000; i++) {
                format.format(random.nextLong() >> 11, ZONE, text);
                byte[] bytes = Arrays.copyOf(
                        text.string().getBytes(StandardCharsets.UTF_8), text.length + random.nextInt(9) / 4 - 1);
                bytes[random.nextInt(bytes.length)] = (byte) "0123456789-+ a".charAt(random.nextInt(14));
                byte[] input = i % 3 == 0 ? text.string().getBytes(StandardCharsets.UTF_8) : bytes;
                assertThat(outcome(plain, input))
                        .as("%s as %s", new String(input, StandardCharsets.UTF_8), pattern)
                        .isEqualTo(outcome(general, input));
                plain.tryParse(input, 0, input.length, ZONE, text);
                assertThat(text.isNull ? "error 22007" : Long.toString(text.low))
                        .isEqualTo(outcome(general, input));
            }
        }
    }

    private static String outcome(DatetimePattern pattern, byte[] text) {
        try {
            return Long.toString(pattern.parse(text, 0, text.length, ZONE));
        } catch (SinterException e) {
            return "error " + e.sqlState();
        }
    }
}
