package dev.sinter.files.text;

import dev.sinter.SinterException;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.format.FileFormat;
import dev.sinter.files.format.FileScan;
import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.table.ScanFilter;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchIterator;
import java.util.List;

/** Reads a text table of Hive's. Fields go by position: those that a line lacks are NULL, and extra ones are passed over. */
final class HiveTextFormat implements FileFormat {
    private static final int TYPICAL_FIELD_BYTES = 8;

    private final HiveLines lines;

    HiveTextFormat(HiveLines lines) {
        this.lines = lines;
    }

    @Override
    public Schema infer(DataFile file, QueryContext context) {
        throw new SinterException("42KD9", "Cannot infer the columns of Hive's text files. List the table's columns");
    }

    @Override
    public boolean matchesByPosition() {
        return true;
    }

    @Override
    public void check(Schema given) {
        lines.check(given);
    }

    @Override
    public FileScan open(DataFile file, Schema table) {
        return new FileScan() {
            @Override
            public long rowCount() {
                return file.size() / (TYPICAL_FIELD_BYTES * (table.size() + 1L)) + 1;
            }

            @Override
            public BatchSource read(List<Integer> ordinals, List<ScanFilter> filters, QueryContext context) {
                return new BatchSource() {
                    @Override
                    public int morsels() {
                        return HiveTextIterator.morsels(file);
                    }

                    @Override
                    public BatchIterator newIterator() {
                        return new HiveTextIterator(file, lines, table, ordinals, context);
                    }
                };
            }
        };
    }
}
