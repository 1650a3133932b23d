package dev.sinter.function.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.function.Calls;
import dev.sinter.interpreter.Evaluator;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DecimalType;
import dev.sinter.vector.Value;
import java.math.BigInteger;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;

/** The functions that work on bytes give what a library gives on strings. */
class AgreementWithLibrariesTest {
    private static final int ROUNDS = 300;
    private static final String ALPHABET = "ab ,1é€😀";
    private static final List<String> PATTERNS = List.of(
            "(a)", "([ab]+)(é)?", "(?<n>[^ ,])b", "(^.)", "(.$)", "(\\d|😀)", "(?i)(É+)", "(?<=a)(.)", "(?=(,))");

    private final RandomText random = new RandomText();
    private final Attribute text = new Attribute("text", AtomicType.STRING);

    /** One evaluator sees all the rows, so that state left over from a row shows. */
    private void agrees(Expression call, int longest, Function<String, Object> expected) {
        Evaluator evaluator = new Interpreter(List.of(text)).bind(call);
        for (int round = 0; round < ROUNDS; round++) {
            String value = random.of(ALPHABET, longest);
            Value result = evaluator.evaluate(new Value[] {random.place(value)});
            assertThat(Calls.text(new Literal(result, call.type())))
                    .as("%s on '%s'", call, value)
                    .isEqualTo(expected.apply(value).toString());
        }
    }

    private static byte[] bytes(String value) {
        return value.getBytes(StandardCharsets.UTF_8);
    }

    @Test
    void patternsMatchAsOnStrings() {
        for (String pattern : PATTERNS) {
            Pattern compiled = Pattern.compile(pattern);
            agrees(
                    Calls.call("rlike", text, pattern),
                    12,
                    value -> compiled.matcher(value).find());
            agrees(
                    Calls.call("regexp_count", text, pattern),
                    12,
                    value -> compiled.matcher(value).results().count());
            agrees(
                    Calls.call("regexp_replace", text, pattern, "<$11\\$$0>"),
                    12,
                    value -> value.replaceAll(pattern, "<$11\\$$0>"));
        }
    }

    @Test
    void splitCutsAsOnStrings() {
        for (String pattern : List.of(",", "\\,", "é", "[ ,]+", "(?=a)", "$")) {
            for (int limit : new int[] {-1, 1, 3}) {
                Expression joined = Calls.call("concat_ws", "|", Calls.call("split", text, pattern, limit));
                agrees(joined, 12, value -> String.join("|", value.split(pattern, limit)));
            }
        }
    }

    @Test
    void fieldsAreCountedFromEitherEnd() {
        for (int position : new int[] {1, 2, -1, -2, Integer.MAX_VALUE, Integer.MIN_VALUE}) {
            agrees(Calls.call("split_part", text, "é", position), 20, value -> {
                String[] fields = value.split("é", -1);
                int index = position > 0 ? position - 1 : fields.length + position;
                return index >= 0 && index < fields.length ? fields[index] : "";
            });
        }
    }

    @Test
    void encodingsAgreeAndComeBack() {
        agrees(Calls.call("base64", text), 90, value -> Base64.getMimeEncoder().encodeToString(bytes(value)));
        agrees(
                Calls.call("hex", text),
                20,
                value -> HexFormat.of().withUpperCase().formatHex(bytes(value)));
        agrees(Calls.call("url_encode", text), 20, value -> URLEncoder.encode(value, StandardCharsets.UTF_8));
        agrees(Calls.call("unbase64", Calls.call("base64", text)), 90, value -> value);
        agrees(Calls.call("to_binary", Calls.call("base64", text), "base64"), 90, value -> value);
        agrees(Calls.call("unhex", Calls.call("hex", text)), 20, value -> value);
        agrees(Calls.call("url_decode", Calls.call("url_encode", text)), 20, value -> value);
        agrees(Calls.call("decode", Calls.call("encode", text, "utf-16"), "UTF-16"), 20, value -> value);
    }

    @Test
    void aChecksumStartsAfreshForEachRow() {
        agrees(Calls.call("crc32", text), 90, value -> {
            CRC32 checksum = new CRC32();
            checksum.update(bytes(value));
            return checksum.getValue();
        });
    }

    @Test
    void aLongDecimalIsHashedAsItsShortestBytes() {
        for (String number :
                List.of("0", "-1", "127", "128", "-128", "-129", "9223372036854775808", "-" + "9".repeat(38))) {
            BigInteger unscaled = new BigInteger(number);
            byte[] shortest = unscaled.toByteArray();
            Literal decimal = new Literal(new Value().setUnscaled(unscaled), new DecimalType(38, 0));
            Literal binary = new Literal(new Value().setBytes(shortest, 0, shortest.length), AtomicType.BINARY);
            assertThat(Calls.result("xxhash64", decimal)).isEqualTo(Calls.result("xxhash64", binary));
        }
    }
}
