package dev.sinter.files.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.datetime.Zone;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.dates.DateText;
import dev.sinter.files.format.FormatRequest;
import dev.sinter.text.TextParsers;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Plain values are read as the slow readers read them, and all of one shape say the same about a type. */
class PlainValuesTest {
    private static final List<String> EDGES = List.of(
            "2147483647",
            "-2147483648",
            "9223372036854775807",
            "-9223372036854775808",
            "0.099999999999999999",
            "0.0100000000000000000",
            "1234567890123.456",
            "12345678.12345678",
            "1.234",
            "1234.567",
            "0",
            "-0.0",
            "12",
            "2024-02-29",
            "0000-01-01",
            "2025-12-31 23:59:59",
            "2025-01-02T03:04:05.123456Z",
            "2025-01-02 03:04:05+18:00",
            "1969-12-31 23:59:59.9-05");

    private final Map<Integer, String> findings = new HashMap<>();
    private final List<CsvOptions> rules = List.of(options(true), options(false));

    @Test
    void agreesWithTheSlowReaders() {
        Random random = new Random(5);
        for (int i = 0; i < 60_000; i++) {
            StringBuilder text = new StringBuilder(EDGES.get(i % EDGES.size()));
            for (int edits = random.nextInt(4); edits > 0; edits--) {
                int at = random.nextInt(text.length());
                String letter =
                        "00112345678999-.:+ Te".substring(random.nextInt(21)).substring(0, 1);
                text.replace(at, at + random.nextInt(2), text.length() > 1 && random.nextInt(5) == 0 ? "" : letter);
            }
            check(text.toString(), false);
            check(text.toString(), true);
        }
        assertThat(findings).hasSizeGreaterThan(100).containsKeys(PlainValues.DATE, PlainValues.ZONED_TIME);
    }

    private void check(String text, boolean times) {
        // Digits after the field, as removing quotes can leave them, must not count.
        byte[] data = (text + "7".repeat(32)).getBytes(StandardCharsets.UTF_8);
        PlainValues plain = new PlainValues(1);
        plain.times = times;
        if (plain.read(data, new long[] {text.length()}, 0, 1)) {
            return;
        }
        int shape = plain.shapes[0];
        if (!times) {
            assertThat(BigDecimal.valueOf(plain.values[0], shape & PlainValues.FRACTION))
                    .isEqualTo(new BigDecimal(text));
        } else if (shape == PlainValues.DATE) {
            assertThat(plain.values[0]).as(text).isEqualTo(TextParsers.parseDate(data, 0, text.length()));
        } else {
            assertThat(plain.values[0])
                    .as(text)
                    .isEqualTo(TextParsers.parseTimestamp(data, 0, text.length(), Zone.UTC));
        }
        String finding = finding(data, text.length());
        assertThat(finding).as(text).isEqualTo(findings.computeIfAbsent(shape, first -> finding));
    }

    private String finding(byte[] data, int length) {
        StringBuilder all = new StringBuilder();
        for (CsvOptions options : rules) {
            ColumnProfile profile = new ColumnProfile(options, new NumberText(), new DateText());
            profile.add(data, 0, length, 0);
            all.append(List.of(profile.sparkType, profile.numbers, profile.dates, profile.hasTime, profile.iso));
            for (ColumnProfile.Trait trait : ColumnProfile.Trait.values()) {
                all.append(profile.has(trait));
            }
            all.append(profile.shapes[ColumnProfile.POINT].type(options.numbers()));
            all.append(profile.shapes[ColumnProfile.COMMA].type(options.numbers()));
        }
        return all.toString();
    }

    private static CsvOptions options(boolean detect) {
        return new CsvOptions(new FormatRequest(new FileOptions(Map.of()), ZoneOffset.UTC, detect, false));
    }
}
