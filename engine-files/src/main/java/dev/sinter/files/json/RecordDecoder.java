package dev.sinter.files.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sinter.SinterException;
import dev.sinter.serde.FormatOptions;
import dev.sinter.serde.TextValues;
import dev.sinter.serde.json.JsonDecoder;
import dev.sinter.serde.json.JsonScalars;
import dev.sinter.serde.json.JsonScanner;
import dev.sinter.serde.json.QuickDecoder;
import dev.sinter.text.Names;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Value;
import java.io.IOException;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Appends a file's records to vectors, for one worker, with the policy that the table's options ask for. */
final class RecordDecoder implements QuickDecoder.Policy {
    private static final String NO_VARIANT = "a variant cannot hold a key twice, or half of a surrogate pair";

    final QuickDecoder quick;

    private final JsonOptions options;
    private final boolean failsFast;
    private final ScalarReaders scalars;
    private final Runnable poll;
    private final Schema table;
    private final @Nullable ColumnVector[] targets;

    /** The vector of variants that takes whole records, if there is one. */
    private final @Nullable ColumnVector whole;

    private @Nullable JsonDecoder general;
    private @Nullable RecordCursor records;

    /**
     * @param table all columns, which decide what a key stands for
     * @param targets a vector for each column that is wanted, and otherwise null
     * @param poll run whenever many values have been appended
     */
    RecordDecoder(
            Schema table, @Nullable ColumnVector[] targets, JsonOptions options, DateOrders orders, Runnable poll) {
        this.options = options;
        this.poll = poll;
        failsFast = options.mode == JsonOptions.Mode.FAILFAST;
        scalars = new ScalarReaders(options, orders, () -> Objects.requireNonNull(records));
        this.table = table;
        this.targets = targets;
        whole = options.variantColumn == null
                ? null
                : targets[FormatOptions.soleVariant(StructType.of(table), JsonIterator.corruptColumn(table, options))];
        quick = whole != null
                ? new QuickDecoder(new JsonScanner(), whole, this)
                : new QuickDecoder(new JsonScanner(), table.fields(), targets, this);
    }

    /** The decoder for a parser's records, which many queries never need. It throws if it cannot read the types. */
    JsonDecoder general() {
        if (general == null) {
            general = whole != null ? new JsonDecoder(whole, this) : new JsonDecoder(table.fields(), targets, this);
        }
        return general;
    }

    /** Appends the cursor's record. In a lenient mode, a value that does not fit is NULL, and the result false. */
    boolean append(RecordCursor cursor) throws IOException {
        records = cursor;
        try {
            boolean appended = general().append(cursor.parser());
            if (!appended && failsFast) {
                throw new MalformedJson("22032", NO_VARIANT + MalformedJson.MODE_HINT, cursor.parser());
            }
            return appended && general().allFitted();
        } finally {
            // The cursor's buffers must not outlast its reservation.
            records = null;
        }
    }

    @Override
    public FormatOptions values() {
        return options.values;
    }

    @Override
    public Function<Value, @Nullable Value> textReader(DataType type, String path) {
        return scalars.text(type, path);
    }

    @Override
    public QuickDecoder.Spelling spelling() {
        return options.keepsSource() ? QuickDecoder.Spelling.SOURCE : QuickDecoder.Spelling.COMPACT;
    }

    @Override
    public boolean matchesAnyCase() {
        return options.detect;
    }

    @Override
    public boolean takesBlankForNull() {
        return options.modeOpen;
    }

    @Override
    public JsonScalars.Reader reader(DataType type, String path) {
        return scalars.of(type, path);
    }

    @Override
    public Function<Value, @Nullable Value> keyParser(DataType type) {
        if (type.layout() == Layout.NESTED) {
            throw SinterException.unsupported("a map with keys of type " + type.sql() + " in JSON");
        }
        return TextValues.parser(type, options.values);
    }

    @Override
    public boolean isMalformed(JsonParser parser, DataType type, String path) throws IOException {
        boolean blank =
                options.modeOpen && parser.currentToken() == JsonToken.VALUE_STRING && parser.getTextLength() == 0;
        if (failsFast && type == AtomicType.VARIANT) {
            throw new MalformedJson(
                    "22032", "in the field " + Names.quote(path) + ", " + NO_VARIANT + MalformedJson.MODE_HINT, parser);
        }
        if (failsFast && !blank) {
            String problem = " does not fit the type " + type.sql() + MalformedJson.MODE_HINT;
            throw new MalformedJson(
                    "22018", "in the field " + Names.quote(path) + ", " + TokenText.describe(parser) + problem, parser);
        }
        return !blank;
    }

    @Override
    public boolean spoilsCollections() {
        return !failsFast && !options.detect;
    }

    @Override
    public boolean allowsRepeatedKeys() {
        return false;
    }

    @Override
    public boolean allowsRepeatedFields() {
        return !options.detect && (!failsFast || options.schemaGiven);
    }

    @Override
    public boolean fillsLastOfSameName() {
        return false;
    }

    @Override
    public void repeated(JsonParser parser) throws IOException {
        if (failsFast) {
            throw MalformedJson.duplicateKey(parser);
        }
    }

    /** Spark passes over such a key and so loses its value, which is malformed unless a mode is lenient. */
    @Override
    public boolean matchesInOtherCase(JsonParser parser, @Nullable String path) throws IOException {
        if (!options.detect && path != null && failsFast) {
            throw new MalformedJson(
                    "22030",
                    "the key " + Names.quote(parser.currentName()) + " and the field " + Names.quote(path)
                            + " differ only in case. To match keys in any case, use FROM 'path' or `file`; to read NULL, as"
                            + " Spark does, set the option `mode` or the setting read_mode to PERMISSIVE",
                    parser);
        }
        return options.detect;
    }

    @Override
    public void poll() {
        poll.run();
    }
}
