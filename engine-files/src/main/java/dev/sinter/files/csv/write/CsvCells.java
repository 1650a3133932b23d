package dev.sinter.files.csv.write;

import dev.sinter.files.lines.ColumnCells;
import dev.sinter.files.lines.OpenLines;
import dev.sinter.serde.FormatOptions;
import dev.sinter.serde.TextPrinter;
import dev.sinter.serde.csv.CsvSplitter;
import dev.sinter.serde.csv.CsvWriter;
import dev.sinter.serde.csv.SwarSearch;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Field;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Value;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** The fields of one column. Whatever might need quotes goes through {@link CsvWriter}, which has the rules for them. */
final class CsvCells extends ColumnCells {
    /** How a byte order mark begins. */
    private static final byte MARK_START = (byte) 0xEF;

    private final Field field;
    private final boolean first;
    private final CsvWriter writer;
    private final boolean copiesStrings;
    private final long separators;
    private final long quotes;
    private final int comment;
    private final byte[] nullValue;
    private final FormatOptions options;
    private final Value value = new Value();
    private final Value text = new Value();
    private @Nullable TextPrinter printer;

    CsvCells(
            Field field,
            boolean first,
            CsvWriter.Syntax syntax,
            FormatOptions options,
            CsvWriter writer,
            OpenLines lines) {
        super(
                field.type(),
                options,
                isBare(alphabet(field.type(), options), syntax),
                TextPrinter.Style.LOSSLESS,
                lines);
        this.field = field;
        this.first = first;
        this.writer = writer;
        this.options = options;
        char separator = syntax.separator().charAt(0);
        boolean usual = field.type() == AtomicType.STRING && !syntax.quoteAll() && separator < 0x80;
        for (String special : syntax.specials()) {
            usual &= special.charAt(0) < ' ';
        }
        this.copiesStrings = usual;
        this.separators = SwarSearch.repeat(separator);
        this.quotes = SwarSearch.repeat(syntax.quote());
        this.comment = first ? syntax.comment() : CsvSplitter.NONE;
        this.nullValue = syntax.nullValue().getBytes(StandardCharsets.UTF_8);
    }

    /** Whether no text of these characters needs quotes. */
    private static boolean isBare(String alphabet, CsvWriter.Syntax syntax) {
        boolean spellsNull = !syntax.nullValue().isEmpty();
        for (int i = 0; i < syntax.nullValue().length(); i++) {
            spellsNull &= alphabet.indexOf(syntax.nullValue().charAt(i)) >= 0;
        }
        boolean bare = !spellsNull
                && !syntax.quoteAll()
                && alphabet.indexOf(syntax.separator().charAt(0)) < 0
                && (syntax.quote() == CsvSplitter.NONE || alphabet.indexOf(syntax.quote()) < 0)
                && (syntax.comment() == CsvSplitter.NONE || alphabet.indexOf(syntax.comment()) < 0);
        for (String special : syntax.specials()) {
            bare &= alphabet.indexOf(special.charAt(0)) < 0;
        }
        return bare;
    }

    @Override
    public void print(ColumnVector column, int from) {
        if (copiesStrings) {
            strings((BytesVector) column, from);
        } else {
            super.print(column, from);
        }
    }

    private void strings(BytesVector column, int from) {
        byte[] data = column.data;
        int[] ends = lines.ends;
        for (int line = 0; line < lines.count; line++) {
            int row = from + line;
            if (!column.isNull(row)) {
                int start = column.starts[row];
                int length = column.lengths[row];
                if (hasPlainEnds(data, start, length)
                        && (copyAndTest(data, start, length, lines.text, ends[line], separators, quotes) & 1) == 0) {
                    ends[line] += length;
                } else {
                    printOne(column, row, line);
                }
            }
        }
    }

    private boolean hasPlainEnds(byte[] data, int start, int length) {
        if (length == 0) {
            return false;
        }
        byte head = data[start];
        return head != ' '
                && head != MARK_START
                && head != comment
                && data[start + length - 1] != ' '
                && (length != nullValue.length || head != nullValue[0]);
    }

    @Override
    protected void printOne(ColumnVector column, int row, int line) {
        if (printer == null) {
            printer = TextPrinter.of(field.type(), options, TextPrinter.Style.LOSSLESS);
        }
        printer.print(column.read(row, value), text);
        writer.clear();
        if (!writer.write(text, first)) {
            throw CsvEncoding.needsQuotes(field);
        }
        lines.append(line, writer.buffer(), 0, writer.size(), promised(column, row));
    }
}
