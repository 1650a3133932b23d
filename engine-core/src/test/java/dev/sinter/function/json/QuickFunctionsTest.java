package dev.sinter.function.json;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.sinter.serde.FormatOptions;
import dev.sinter.serde.TextPrinter;
import dev.sinter.serde.TextValues;
import dev.sinter.serde.json.JsonText;
import dev.sinter.serde.json.JsonWriter;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import dev.sinter.vector.Value;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** The scanner and the parser give the same results. A text with a bad byte after its value reaches only the parser. */
class QuickFunctionsTest {
    private static final int TEXTS = 3000;
    private static final ZoneId ZONE = ZoneId.of("Europe/Oslo");
    private static final List<String> KEYS = List.of(
            "a",
            "a",
            "b",
            "A",
            "é",
            "a_long_key_1",
            "a_long_key_2",
            "a_key_of_three_words",
            "\\u0061",
            "\\ud83d\\ude00");
    private static final List<String> STEPS = List.of(".a", ".a", ".b", "['é']", "[0]", "[1]", "[*]", "[*]");
    private static final List<String> SCALARS = List.of(
            "null",
            "true",
            "false",
            "0",
            "-0",
            "-0.0",
            "0.000",
            "-128",
            "200",
            "1.50",
            "0.001",
            "0.0001",
            "1e3",
            "1E-7",
            "1e999",
            "9999999.0",
            "10000000.0",
            "12345678901234567890",
            "'x'",
            "NaN",
            "\"\"",
            "\"text\"",
            "\"音é\"",
            "\"😀\"",
            "\"\t\"",
            "\"\\n\\\"\\/\\\\\"",
            "\"\\u00e9\\u007f\\u2028\"",
            "\"\\u000a\"",
            "\"\\ud83d\\ude00\"",
            "\"\\ud83d\"",
            "\"[\"",
            "\"2025-03-30\"",
            "\"2025-03-30 02:30:00\"",
            "\"2025-03-30T02:30:00.5Z\"",
            "\"2025-3\"");
    private static final List<DataType> TYPES = List.of(
            AtomicType.STRING,
            AtomicType.STRING,
            AtomicType.BOOLEAN,
            AtomicType.BYTE,
            AtomicType.LONG,
            AtomicType.FLOAT,
            AtomicType.DOUBLE,
            AtomicType.DATE,
            AtomicType.TIMESTAMP,
            AtomicType.TIMESTAMP_NTZ,
            new DecimalType(6, 2),
            new DecimalType(30, 10));

    private final Random random = new Random(17);
    private final Map<DataType, UnaryOperator<Value>> printers = new HashMap<>();

    @Test
    void pathsSelectAlike() {
        Value out = new Value();
        for (int i = 0; i < 5 * TEXTS; i++) {
            StringBuilder written = new StringBuilder("$");
            for (int steps = random.nextInt(4); steps > 0; steps--) {
                written.append(pick(STEPS));
            }
            JsonPath path = JsonPath.of(written.toString());
            compare(
                    written,
                    AtomicType.STRING,
                    out,
                    (json, to) -> JsonFunctions.select(json.bytes, 0, json.length, path, to));
        }
    }

    @Test
    void elementsKeysAndMembersAreFoundAlike() {
        Value[] outs = Value.row(3);
        DataType tuple = new ArrayType(new StructType(List.of(
                new Field("c0", AtomicType.STRING),
                new Field("c1", AtomicType.STRING),
                new Field("c2", AtomicType.STRING))));
        for (int i = 0; i < TEXTS; i++) {
            compare("length", AtomicType.INT, outs[0], (json, to) -> {
                to.low = JsonFunctions.countElements(json.bytes, 0, json.length, to);
            });
            compare(
                    "keys",
                    new ArrayType(AtomicType.STRING),
                    outs[1],
                    (json, to) -> JsonFunctions.listKeys(json.bytes, 0, json.length, to));
            Value third = random.nextBoolean() ? new Value().setNull() : new Value().setString(pick(KEYS));
            compare(
                    "tuple",
                    tuple,
                    outs[2],
                    (json, to) -> JsonTuple.members(
                            new Value[] {json, new Value().setString("a"), new Value().setString("😀"), third},
                            tuple,
                            to));
        }
    }

    @Test
    void structsAreReadAlike() {
        FormatOptions options = new FormatOptions(Map.of(), ZONE);
        for (int i = 0; i < TEXTS / 20; i++) {
            DataType type = nestedType();
            Value out = new Value();
            for (int row = 0; row < 100; row++) {
                compare(type.sql(), type, out, (json, to) -> JsonFunctions.read(json, type, options, to));
            }
        }
    }

    @Test
    void valuesAreWrittenAsAGeneratorWritesThem() throws IOException {
        for (int i = 0; i < TEXTS / 20; i++) {
            DataType type = nestedType();
            FormatOptions options =
                    new FormatOptions(Map.of("ignorenullfields", String.valueOf(random.nextBoolean())), ZONE);
            JsonWriter writer = new JsonWriter(type, options, random.nextBoolean());
            Value value = new Value();
            Value text = new Value();
            for (int row = 0; row < 100; row++) {
                JsonFunctions.read(new Value().setString(nested(0)), type, options, value);
                if (!value.isNull) {
                    ByteArrayOutputStream expected = new ByteArrayOutputStream();
                    try (JsonGenerator generator = JsonText.OUTPUT.createGenerator(expected)) {
                        writer.write(value, generator);
                    }
                    assertThat(writer.writeQuickly(value, text)).isTrue();
                    assertThat(text.string()).isEqualTo(expected.toString(StandardCharsets.UTF_8));
                }
            }
        }
    }

    @Test
    void timesAndDecimalsArePrintedAsSparkPrintsThem() {
        FormatOptions usual = new FormatOptions(Map.of(), ZONE);
        FormatOptions spelled = new FormatOptions(Map.of("timestampformat", "yyyy-MM-dd'T'HH:mm:ss.SSSXXXXX"), ZONE);
        Value value = new Value();
        for (int i = 0; i < TEXTS; i++) {
            value.setLong(random.nextLong() >> (5 + random.nextInt(58)));
            value.high = value.low >> 63;
            assertThat(sparkText(AtomicType.TIMESTAMP, usual, value))
                    .isEqualTo(sparkText(AtomicType.TIMESTAMP, spelled, value));
            int precision = random.nextBoolean() ? 18 : 38;
            DecimalType decimal = new DecimalType(precision, random.nextInt(precision + 1));
            assertThat(sparkText(decimal, usual, value))
                    .isEqualTo(value.decimal(decimal).toString());
        }
    }

    private static String sparkText(DataType type, FormatOptions options, Value value) {
        Value out = new Value();
        TextPrinter.of(type, options, TextPrinter.Style.SPARK).print(value, out);
        return out.string();
    }

    private void compare(CharSequence call, DataType type, Value out, BiConsumer<Value, Value> function) {
        byte[] text = nested(0).getBytes(StandardCharsets.UTF_8);
        if (random.nextInt(8) == 0) {
            text[1 + random.nextInt(text.length - 1)] = (byte) "{}[],:\\ 0.e-".charAt(random.nextInt(12));
        }
        byte[] spoiled = Arrays.copyOf(text, text.length + 1);
        spoiled[text.length] = (byte) 0xFF;
        function.accept(new Value().setBytes(text, 0, text.length), out);
        String quick = print(out, type);
        function.accept(new Value().setBytes(spoiled, 0, spoiled.length), out);
        assertThat(quick)
                .as("%s of %s", call, new String(text, StandardCharsets.UTF_8))
                .isEqualTo(print(out, type));
    }

    private String print(Value value, DataType type) {
        UnaryOperator<Value> printer =
                printers.computeIfAbsent(type, key -> TextValues.cast(key, AtomicType.STRING, ZONE));
        return value.isNull ? "no value" : printer.apply(value).string();
    }

    private DataType nestedType() {
        return switch (random.nextInt(4)) {
            case 0 -> new MapType(AtomicType.STRING, type());
            case 1 -> new StructType(List.of(new Field("a", type()), new Field("b", type())));
            default -> new ArrayType(type());
        };
    }

    private DataType type() {
        return random.nextInt(4) == 0 ? nestedType() : pick(TYPES);
    }

    private String nested(int depth) {
        boolean object = random.nextBoolean();
        List<String> items = new ArrayList<>();
        for (int i = random.nextInt(4); i > 0; i--) {
            items.add((object ? '"' + pick(KEYS) + "\"" + space() + ":" : "") + space() + value(depth + 1) + space());
        }
        return (object ? "{" : "[") + space() + String.join(",", items) + (object ? "}" : "]");
    }

    private String value(int depth) {
        return switch (random.nextInt(depth > 3 ? 4 : 7)) {
            case 0 -> Double.toString(random.nextGaussian() * Math.pow(10, random.nextInt(16) - 6));
            case 1 -> random.nextInt(1 << random.nextInt(26)) + "." + random.nextInt(1 << random.nextInt(30));
            case 2, 3 -> pick(SCALARS);
            default -> nested(depth);
        };
    }

    private String space() {
        return random.nextInt(6) == 0 ? " \n" : "";
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
