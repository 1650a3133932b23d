package dev.sinter.files.text;

import dev.sinter.SinterException;
import dev.sinter.files.access.FileOptions;
import dev.sinter.serde.TextType;
import dev.sinter.text.Names;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;

/**
 * How a SerDe of Hive's spells a row as a line. Each level of nesting has a separator of its own. With the defaults, the
 * row {@code (7, NULL, map('a', 1, 'b', 2))} is
 *
 * <pre>7 \001 \N \001 a \003 1 \002 b \003 2</pre>
 */
final class HiveLines {
    static final int NO_ESCAPE = 256;
    private static final int LEVELS = 8;

    /** Whether it is OpenCSVSerde, which quotes strings, and knows no other types and no NULL. */
    final boolean quoted;

    final byte quote;
    final byte[][] separators = new byte[LEVELS][];
    final int escape;
    final byte[] nullText;
    final boolean nullTextGiven;
    final int headerLines;
    final ZoneId zone;

    /** Like Hive, it passes over properties that it does not know. Those that would change the rows are refused. */
    HiveLines(FileOptions options, ZoneId zone) {
        this.zone = zone;
        String serde = options.text("serde", "lazysimpleserde");
        quoted = serde.equals("opencsvserde");
        for (int level = 0; level < LEVELS; level++) {
            separators[level] = new byte[] {(byte) (level + 1)};
        }
        quote = character("quoteChar", options.text("quoteChar", "\""));
        if (quoted) {
            separators[0][0] = character("separatorChar", options.text("separatorChar", ","));
            byte given = character("escapeChar", options.text("escapeChar", "\\"));
            escape = given == '"' || given == quote ? '\\' : given;
        } else {
            String fields = options.text("field.delim", options.text("serialization.format", "1"));
            separators[0] = serde.equals("multidelimitserde") && !fields.isEmpty()
                    ? fields.getBytes(StandardCharsets.UTF_8)
                    : new byte[] {mark("field.delim", fields)};
            separators[1][0] =
                    mark("collection.delim", options.text("colelction.delim", options.text("collection.delim", "2")));
            separators[2][0] = mark("mapkey.delim", options.text("mapkey.delim", "3"));
            escape = options.has("escape.delim") ? mark("escape.delim", options.text("escape.delim", "")) : NO_ESCAPE;
        }
        nullTextGiven = options.has("serialization.null.format");
        nullText = options.text("serialization.null.format", "\\N").getBytes(StandardCharsets.UTF_8);
        String header = options.text("skip.header.line.count", "0").strip();
        if (!header.matches("[0-9]{1,4}")) {
            throw FileOptions.invalid("skip.header.line.count", "must be a number up to 9999, not '" + header + "'");
        }
        headerLines = Integer.parseInt(header);
        refuseOthers(options);
    }

    private static void refuseOthers(FileOptions options) {
        if (!List.of("\n", "\r\n", "10").contains(options.text("line.delim", "\n"))) {
            throw SinterException.unsupported("LINES TERMINATED BY anything but '\\n'");
        }
        if (!options.text("serialization.encoding", "UTF-8").matches("(?i)UTF-?8")) {
            throw SinterException.unsupported("the property `serialization.encoding`, other than UTF-8");
        }
        options.expect("skip.footer.line.count", "0");
        options.expect("timestamp.formats", "");
        options.expect("serialization.last.column.takes.rest", "false");
        options.expect("hive.lazysimple.extended_boolean_literal", "false");
        options.unread().keySet().forEach(name -> options.text(name, ""));
    }

    /** Hive takes a number for the code of a character. */
    private static byte mark(String property, String value) {
        return value.matches("[0-9]{1,3}") && Integer.parseInt(value) < 0x80
                ? Byte.parseByte(value)
                : character(property, value);
    }

    /** Hive takes the first character, and passes over the rest. */
    private static byte character(String property, String value) {
        if (value.isEmpty()) {
            throw FileOptions.invalid(property, "cannot be empty");
        }
        if (value.charAt(0) >= 0x80) {
            throw SinterException.unsupported("the property `" + property + "` with a character outside ASCII");
        }
        return (byte) value.charAt(0);
    }

    /** Refuses columns that lines cannot hold. */
    void check(Schema columns) {
        for (Field column : columns.fields()) {
            if (!fits(column.type(), 1) || (quoted && column.type() != AtomicType.STRING)) {
                throw SinterException.unsupported("the column " + Names.quote(column.name()) + " of type "
                                + column.type().sql() + " in " + (quoted ? "OpenCSVSerde" : "Hive's delimited text"))
                        .named("UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE");
            }
        }
    }

    private static boolean fits(DataType type, int level) {
        return switch (TextType.of(type)) {
            case OPAQUE, CALENDAR_INTERVAL -> false;
            case NESTED -> {
                int inner = level + (type instanceof MapType ? 2 : 1);
                boolean isCollection =
                        type instanceof MapType || type instanceof ArrayType || type instanceof StructType;
                yield isCollection
                        && inner <= LEVELS
                        && type.children().stream().allMatch(part -> fits(part, inner));
            }
            default -> true;
        };
    }

    /** Whether a level's separator stands at a position of some text. */
    boolean separates(int level, byte[] text, int at, int end) {
        byte[] separator = separators[level];
        return text[at] == separator[0]
                && (separator.length == 1
                        || Arrays.equals(
                                text, at, Math.min(end, at + separator.length), separator, 0, separator.length));
    }

    /** The position of a level's next separator that is not escaped, or {@code end}. */
    int next(int level, byte[] text, int start, int end) {
        int at = start;
        while (at < end && !separates(level, text, at, end)) {
            at += text[at] == escape ? 2 : 1;
        }
        return Math.min(at, end);
    }
}
