package dev.sinter.types.ops;

import dev.sinter.SinterException;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.Value;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;

/** Strings and binary values. */
public final class BytesTypeOps implements TypeOps {
    static final TypeOps INSTANCE = new BytesTypeOps();

    private BytesTypeOps() {}

    @Override
    public ScalarMethod parser(DataType type, ZoneId zone) {
        throw sameBytes();
    }

    @Override
    public ScalarMethod formatter(DataType type, ZoneId zone) {
        throw sameBytes();
    }

    @Override
    public String text(Value value, DataType type, ZoneId zone) {
        return value.string();
    }

    @Override
    public String literal(Value value, DataType type) {
        if (type == AtomicType.BINARY) {
            return binary(value);
        }
        String text = value.string();
        byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
        // Bytes that are not UTF-8 have no spelling between quotes.
        return Arrays.equals(encoded, 0, encoded.length, value.bytes, value.offset, value.offset + value.length)
                ? quoted(text)
                : "CAST(" + binary(value) + " AS STRING)";
    }

    @Override
    public Class<?> javaClass(DataType type) {
        return type == AtomicType.STRING ? String.class : byte[].class;
    }

    @Override
    public Object toJava(Value value, DataType type) {
        return type == AtomicType.STRING
                ? value.string()
                : Arrays.copyOfRange(value.bytes, value.offset, value.offset + value.length);
    }

    @Override
    public Map<Class<?>, DataType> javaTypes() {
        return Map.of(String.class, AtomicType.STRING, byte[].class, AtomicType.BINARY);
    }

    /** Text in quotes. Characters that do not show are escaped, and so is the brace with which Spark's variables start. */
    public static String quoted(String text) {
        StringBuilder quoted = new StringBuilder("'");
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (next == '\'' || next == '\\') {
                quoted.append('\\').append(next);
            } else if (next == '\n') {
                quoted.append("\\n");
            } else if (Character.isISOControl(next)
                    || Character.getType(next) == Character.FORMAT
                    || (next == '{' && i > 0 && text.charAt(i - 1) == '$')) {
                quoted.append("\\u").append(HexFormat.of().toHexDigits(next));
            } else {
                quoted.append(next);
            }
        }
        return quoted.append('\'').toString();
    }

    private static String binary(Value value) {
        return "X'" + HexFormat.of().withUpperCase().formatHex(value.bytes, value.offset, value.offset + value.length)
                + "'";
    }

    private static SinterException sameBytes() {
        return SinterException.internal("a cast between string and binary keeps the bytes");
    }
}
