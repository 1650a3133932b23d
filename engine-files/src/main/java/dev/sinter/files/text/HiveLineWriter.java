package dev.sinter.files.text;

import dev.sinter.SinterException;
import dev.sinter.files.format.BlockOutput;
import dev.sinter.files.format.RowWriter;
import dev.sinter.serde.TextType;
import dev.sinter.text.Names;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.MapType;
import dev.sinter.types.Schema;
import dev.sinter.types.ops.ValueText;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.Value;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;

/** Prints rows as Hive's lines, for one worker. It refuses a value that Hive would write, and then read as another. */
final class HiveLineWriter implements RowWriter {
    private final Schema schema;
    private final HiveLines lines;
    private final BlockOutput out;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final Value cell = new Value();
    private final int[] ends;
    private int column;
    private int blockRows;

    HiveLineWriter(Schema schema, HiveLines lines, BlockOutput out) {
        this.schema = schema;
        this.lines = lines;
        this.out = out;
        this.ends = new int[schema.size()];
    }

    @Override
    public void write(ColumnarBatch batch, int from, int count) {
        for (int row = from; row < from + count; row++) {
            line.reset();
            for (column = 0; column < schema.size(); column++) {
                if (column > 0) {
                    line.writeBytes(lines.separators[0]);
                }
                batch.columns[column].read(row, cell);
                if (lines.quoted) {
                    printQuoted(cell);
                } else {
                    print(cell, schema.field(column).type(), 1, 1);
                }
                ends[column] = line.size();
            }
            line.write('\n');
            byte[] text = line.toByteArray();
            if (lines.separators[0].length > 1) {
                checkEnds(text);
            }
            out.write(text, 0, text.length);
            blockRows++;
            if (out.isFull()) {
                endBlock();
            }
        }
    }

    /** A value's last characters may form a long delimiter with the first of the one that follows. */
    private void checkEnds(byte[] text) {
        int start = 0;
        for (column = 0; column < ends.length; column++) {
            if (lines.next(0, text, start, text.length - 1) != ends[column]) {
                throw refusal("ends in a part of the delimiter, which would split it");
            }
            start = ends[column] + lines.separators[0].length;
        }
    }

    /** Whether the separator of one of some levels, which are given as bits, stands at a position. */
    private boolean splits(byte[] text, int at, int levels) {
        for (int rest = levels; rest != 0; rest &= rest - 1) {
            if (lines.separates(Integer.numberOfTrailingZeros(rest), text, at, text.length)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void endBlock() {
        if (blockRows > 0) {
            out.endBlock(blockRows, null);
            blockRows = 0;
        }
    }

    /** @param enclosing a bit for each level whose separator would end this value */
    private void print(Value value, DataType type, int level, int enclosing) {
        if (value.isNull) {
            line.writeBytes(lines.nullText);
            return;
        }
        List<DataType> types = type.children();
        if (TextType.of(type) != TextType.NESTED) {
            printText(textOf(value, type), enclosing);
            return;
        }
        boolean isMap = type instanceof MapType;
        List<Value> parts = ((NestedVector) value.vector).parts(value.position);
        for (int i = 0; i < parts.size(); i++) {
            boolean isKey = isMap && i % 2 == 0;
            if (i > 0) {
                boolean afterKey = isMap && !isKey;
                byte[] separator = lines.separators[afterKey ? level + 1 : level];
                if (splits(separator, 0, afterKey ? enclosing | (1 << level) : enclosing)) {
                    throw refusal("has parts whose delimiter also ends what holds them. Declare different delimiters");
                }
                line.writeBytes(separator);
            }
            print(
                    parts.get(i),
                    types.get(i % types.size()),
                    level + (isMap ? 2 : 1),
                    enclosing | ((isKey ? 3 : 1) << level));
        }
    }

    private byte[] textOf(Value value, DataType type) {
        if (type == AtomicType.STRING || type == AtomicType.BINARY) {
            byte[] bytes = Arrays.copyOfRange(value.bytes, value.offset, value.offset + value.length);
            return type == AtomicType.STRING
                    ? checked(bytes)
                    : Base64.getEncoder().encode(bytes);
        }
        String text = type instanceof DecimalType decimal
                ? value.decimal(decimal).toPlainString()
                : ValueText.of(value, type, lines.zone);
        boolean hasYear = type == AtomicType.DATE || type == AtomicType.TIMESTAMP || type == AtomicType.TIMESTAMP_NTZ;
        if (hasYear && text.indexOf('-') != "yyyy".length()) {
            throw refusal("has a year outside 0 to 9999, which would be read as NULL");
        }
        return text.getBytes(StandardCharsets.UTF_8);
    }

    private byte[] checked(byte[] text) {
        if (!Arrays.equals(text, new String(text, StandardCharsets.UTF_8).getBytes(StandardCharsets.UTF_8))) {
            throw refusal("is not valid UTF-8");
        }
        return text;
    }

    private void printText(byte[] text, int enclosing) {
        if (!lines.nullTextGiven && lines.escape != '\\' && Arrays.equals(text, lines.nullText)) {
            throw refusal("is \\N, which would be read as NULL");
        }
        for (int at = 0; at < text.length; at++) {
            byte next = text[at];
            boolean special = next == '\n' || next == '\r' || next == lines.escape || splits(text, at, enclosing);
            if (special) {
                if (lines.escape == HiveLines.NO_ESCAPE) {
                    throw refusal("holds a delimiter or a line break, which would split it. Declare ESCAPED BY");
                }
                line.write(lines.escape);
            }
            line.write(next == '\n' ? 'n' : next == '\r' ? 'r' : next);
        }
    }

    private void printQuoted(Value value) {
        if (value.isNull) {
            return;
        }
        line.write(lines.quote);
        for (byte next : textOf(value, AtomicType.STRING)) {
            if (next == '\n' || next == '\r') {
                throw refusal("holds a line break, which would split it");
            }
            if (next == lines.quote || next == lines.escape) {
                line.write(next);
            }
            line.write(next);
        }
        line.write(lines.quote);
    }

    private SinterException refusal(String problem) {
        return new SinterException(
                "22023",
                "A value of the column " + Names.quote(schema.field(column).name()) + " " + problem);
    }
}
