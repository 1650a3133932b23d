package dev.sinter.files.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sinter.files.dates.DateText;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.serde.TextValues;
import dev.sinter.serde.json.InferredType;
import dev.sinter.serde.json.JsonInference;
import dev.sinter.serde.json.JsonScanner;
import dev.sinter.serde.json.QuickDecoder;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.Value;
import java.io.IOException;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Infers the types in one range of a file, within the limits on memory, and finds its dates. */
final class RangeInference implements JsonInference.Source {
    /** About what a field's {@link InferredType} takes in the heap. */
    private static final int FIELD_BYTES = 320;

    private static final int FIELDS_PER_RESERVATION = 256;
    private static final int SAMPLED_BYTES_PER_RECORD = 1024;
    private static final int DATE_LENGTH = "yyyy-MM-dd".length();

    final InferredType root;
    boolean sawCorrupt;

    private final Set<String> unmeasured;
    private final JsonInference inference;
    private final JsonOptions options;
    private final boolean hasDatePattern;
    private final boolean hasTimestampPattern;
    private final @Nullable Function<Value, @Nullable Value> dates;
    private final @Nullable Function<Value, @Nullable Value> timestamps;
    private final DateText date = new DateText();
    private final QueryContext context;
    private final MemoryBudget.Reservation memory;
    private @Nullable RecordCursor records;
    private int fields;

    /**
     * @param root what is known already, to which it adds
     * @param unmeasured the keys of columns whose numbers' digits need not be counted
     */
    RangeInference(InferredType root, Set<String> unmeasured, JsonOptions options, QueryContext context) {
        this.root = root;
        this.unmeasured = unmeasured;
        this.options = options;
        this.context = context;
        memory = context.memory().reservation("the keys of JSON records");
        hasDatePattern = options.values.get("dateFormat") != null;
        hasTimestampPattern = options.values.get("timestampFormat") != null;
        dates = options.detect && hasDatePattern ? TextValues.parser(AtomicType.DATE, options.values) : null;
        timestamps = options.detect && options.inferTimestamp && hasTimestampPattern
                ? TextValues.parser(AtomicType.TIMESTAMP, options.values)
                : null;
        inference = new JsonInference(options.inference, this);
    }

    void release() {
        memory.release();
    }

    /** Surveys a range's records, until more than so many bytes have been read. */
    void read(JsonFile.Range range, TextWindow window, long mostBytes) {
        int mostAtOnce = (int) Math.min(Integer.MAX_VALUE, 1 + mostBytes / SAMPLED_BYTES_PER_RECORD);
        QuickDecoder quick = options.quick ? new QuickDecoder(new JsonScanner()) : null;
        if (quick != null) {
            watch(quick);
        }
        try (RecordCursor cursor = new RecordCursor(range, options, context, window, quick, () -> {})) {
            try {
                for (boolean more = true; more && cursor.bytesRead() <= mostBytes; ) {
                    more = cursor.decode(mostAtOnce) > 0 || readRecord(cursor);
                }
            } catch (IOException e) {
                throw cursor.error(e);
            }
        }
    }

    private boolean readRecord(RecordCursor cursor) throws IOException {
        if (!cursor.next()) {
            return false;
        }
        if (cursor.isCorrupt()) {
            sawCorrupt = true;
        } else if (!cursor.isDecoded()) {
            add(cursor);
        }
        return true;
    }

    /** Has a decoder decline the records that hold anything new, which must then be given to {@link #add}. */
    void watch(QuickDecoder quick) {
        quick.survey(inference, root, unmeasured);
    }

    /** Consumes the record at the cursor's parser. */
    void add(RecordCursor cursor) throws IOException {
        records = cursor;
        try {
            inference.add(root, JsonToken.START_OBJECT, cursor.parser());
        } finally {
            records = null;
        }
    }

    @Override
    public boolean detectsPlainTimes() {
        return options.detect && options.inferTimestamp && !hasDatePattern && !hasTimestampPattern;
    }

    @Override
    public boolean isEmpty(JsonParser parser) throws IOException {
        return Objects.requireNonNull(records).textLength() == 0;
    }

    @Override
    public @Nullable Value text(JsonParser parser) throws IOException {
        RecordCursor cursor = Objects.requireNonNull(records);
        return cursor.textLength() > JsonOptions.MAX_NUMBER_LENGTH ? null : cursor.valueText();
    }

    @Override
    public void addField(int siblings, JsonParser parser) throws MalformedJson {
        if (++fields > JsonOptions.MAX_FIELDS) {
            throw new MalformedJson(
                    "54011",
                    "there are more different keys than the limit of " + JsonOptions.MAX_FIELDS
                            + "; give a schema, with a map for an object whose keys are data",
                    parser);
        }
        if (fields % FIELDS_PER_RESERVATION == 0) {
            memory.resize((long) fields * FIELD_BYTES);
        }
    }

    @Override
    public int detect(InferredType place, Value text) {
        int time = time(place, text);
        if (time != InferredType.TEXT) {
            return time;
        }
        String word = text.string();
        if (word.equals("NaN") || word.equals("Infinity") || word.equals("-Infinity")) {
            place.numbers.addNonFinite();
            return options.values.flag("allowNonNumericNumbers", true) ? InferredType.NAMED_NUMBER : InferredType.TEXT;
        }
        return InferredType.TEXT;
    }

    /** Detection takes the spellings that it takes in CSV. */
    private int time(InferredType place, Value text) {
        if (dates != null && dates.apply(text) != null) {
            return InferredType.DATE;
        }
        if (timestamps != null && timestamps.apply(text) != null) {
            return InferredType.TIMESTAMP;
        }
        if (!date.scan(text.bytes, text.offset, text.offset + text.length)
                || !(date.isValid(true) || date.isValid(false))) {
            return InferredType.TEXT;
        }
        if (!options.readsFreeDates(date.hasTime ? AtomicType.TIMESTAMP : AtomicType.DATE)) {
            return date.iso && text.length == DATE_LENGTH && !hasDatePattern ? InferredType.DATE : InferredType.TEXT;
        }
        if (date.shortYear) {
            return InferredType.TEXT;
        }
        int order = DateOrders.evidence(date);
        place.orders |= order;
        place.eitherOrder |= order == 0 && date.dependsOnOrder();
        return date.hasTime ? InferredType.TIMESTAMP : InferredType.DATE;
    }
}
