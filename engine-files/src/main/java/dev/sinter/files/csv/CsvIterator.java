package dev.sinter.files.csv;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.datetime.Zone;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One worker's reader of ranges. It checks the shape of every record, and the values of the columns it is asked for. */
final class CsvIterator implements BatchIterator {
    private final Schema schema;
    private final List<CsvFile.Range> ranges;
    private final boolean header;
    private final Cancellation cancellation;
    private final RangeBuffer buffer = new RangeBuffer();
    private final Tokenizer tokenizer;
    private final ColumnParser[] parsers;
    private final ColumnarBatch batch;
    private int current;

    CsvIterator(
            Schema schema,
            List<Integer> ordinals,
            List<CsvFile.Range> ranges,
            CsvDialect dialect,
            Zone zone,
            Cancellation cancellation) {
        this.schema = schema;
        this.ranges = ranges;
        this.header = dialect.header();
        this.cancellation = cancellation;
        tokenizer = new Tokenizer(dialect, schema.size());
        parsers = new ColumnParser[ordinals.size()];
        ColumnVector[] vectors = new ColumnVector[parsers.length];
        for (int i = 0; i < parsers.length; i++) {
            parsers[i] = new ColumnParser(schema.field(ordinals.get(i)), ordinals.get(i), tokenizer, dialect, zone);
            vectors[i] = parsers[i].vector;
        }
        batch = new ColumnarBatch(vectors, 0);
    }

    @Override
    public void open(int morsel) {
        cancellation.check();
        current = morsel;
        buffer.load(ranges.get(morsel), cancellation);
        tokenizer.open(buffer);
        if (header && ranges.get(morsel).index() == 0) {
            try {
                tokenizer.skipRecord();
            } catch (MalformedField e) {
                throw located(e);
            }
        }
    }

    @Override
    public @Nullable ColumnarBatch next() {
        cancellation.check();
        try {
            batch.size = tokenizer.next();
            if (batch.size == 0) {
                return null;
            }
            for (ColumnParser parser : parsers) {
                parser.parse(buffer.data, batch.size);
            }
            return batch;
        } catch (MalformedField e) {
            throw located(e);
        }
    }

    private SinterException located(MalformedField fault) {
        CsvFile file = ranges.get(current).file();
        String name = fault.ordinal < schema.size()
                ? " (`" + schema.field(fault.ordinal).name() + "`)"
                : "";
        return new SinterException(
                fault.sqlState,
                "Malformed CSV in " + file.data.path() + ", line " + file.lineOf(buffer.origin + fault.position)
                        + ", column " + (fault.ordinal + 1) + name + ": " + fault.getMessage());
    }
}
