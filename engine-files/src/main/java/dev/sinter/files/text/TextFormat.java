package dev.sinter.files.text;

import dev.sinter.SinterException;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.format.FileFormat;
import dev.sinter.files.format.FileScan;
import dev.sinter.files.format.FormatRequest;
import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.table.ScanFilter;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchIterator;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** UTF-8 text as the one column {@code value}: a row for each line, or with {@code wholetext} for each file. */
public final class TextFormat implements FileFormat {
    private static final int TYPICAL_LINE_BYTES = 64;

    private final boolean whole;
    private final byte[] separator;
    private final boolean lenient;

    public TextFormat(FormatRequest request) {
        whole = request.options().flag("wholetext", false);
        request.options().expect("encoding", "UTF-8");
        boolean separated = request.options().has("lineSep");
        separator = request.options().text("lineSep", "").getBytes(StandardCharsets.UTF_8);
        if (separated && separator.length == 0) {
            throw FileOptions.invalid("lineSep", "must not be empty");
        }
        lenient = request.options().text("mode", "").equalsIgnoreCase("permissive");
        request.options().refuseOthers(List.of());
    }

    @Override
    public Schema infer(DataFile file, QueryContext context) {
        return new Schema(List.of(new Field("value", AtomicType.STRING)));
    }

    @Override
    public void check(Schema given) {
        if (!given.types().equals(List.of(AtomicType.STRING))) {
            throw new SinterException("42000", "A text file has one column, of type string");
        }
    }

    @Override
    public FileScan open(DataFile file, Schema table) {
        return new FileScan() {
            @Override
            public long rowCount() {
                return whole ? 1 : file.size() / TYPICAL_LINE_BYTES + 1;
            }

            @Override
            public BatchSource read(List<Integer> ordinals, List<ScanFilter> filters, QueryContext context) {
                return new BatchSource() {
                    @Override
                    public int morsels() {
                        return 1;
                    }

                    @Override
                    public BatchIterator newIterator() {
                        return new LineIterator(file, whole, separator, lenient, ordinals.size(), context);
                    }
                };
            }
        };
    }
}
