package dev.sinter.function.csv;

import dev.sinter.context.TreeLimits;
import dev.sinter.serde.FormatOptions;
import dev.sinter.serde.csv.CsvInference;
import dev.sinter.serde.csv.FieldVariants;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.Layout;
import dev.sinter.types.StructType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Ordering;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads records of one schema, for one worker. */
final class CsvToStructs {
    private final StructType schema;
    private final FieldCursor cursor;
    private final Value nullValue;
    private final boolean failsFast;
    private final int corruptField;

    /** Set if the whole record becomes one variant, in the field {@link #variantField}. */
    private final @Nullable FieldVariants whole;

    private final int variantField;
    private final List<Function<Value, @Nullable Value>> parsers = new ArrayList<>();

    CsvToStructs(StructType schema, FormatOptions options) {
        this.schema = schema;
        CsvCallOptions syntax = new CsvCallOptions(options, false);
        this.cursor = new FieldCursor(syntax);
        this.nullValue = new Value().setString(syntax.nullValue);
        this.failsFast = options.failsFast();
        this.corruptField = options.corruptField(schema);
        this.whole = options.get(FormatOptions.SINGLE_VARIANT) == null ? null : new FieldVariants(options);
        this.variantField = whole == null ? -1 : FormatOptions.soleVariant(schema, corruptField);
        for (Field field : schema.fieldList()) {
            parsers.add(CsvFields.parser(field.type(), options));
        }
    }

    /** Throws what is wrong with a schema or its options, even if no row comes. */
    static void check(StructType schema, FormatOptions options) {
        new CsvToStructs(schema, options);
    }

    static StructType infer(Value record, FormatOptions options) {
        CsvToStructs reader = new CsvToStructs(StructType.of(), options);
        CsvInference inference = CsvFields.inference(options);
        List<Field> fields = new ArrayList<>();
        reader.cursor.open(record);
        for (Value text = reader.cursor.next(); text != null; text = reader.cursor.next()) {
            DataType type = reader.isNull(text) ? AtomicType.STRING : CsvFields.infer(text, inference, options);
            fields.add(new Field("_c" + fields.size(), type));
            TreeLimits.checkColumns(fields.size());
        }
        return new StructType(fields);
    }

    /** A field that is missing or does not fit is NULL. Either makes the record malformed, as a spare field does. */
    void read(Value record, Value out) {
        StructVector result = (StructVector) out.ownVector(schema);
        boolean malformed = record.length == 0;
        cursor.open(record);
        for (int i = 0; i < parsers.size(); i++) {
            if (whole != null && i == variantField) {
                result.fields[i].append(readWhole(whole));
            } else if (i != corruptField) {
                malformed |= !readField(cursor.next(), i, result.fields[i]);
            }
        }
        malformed |= cursor.next() != null;
        if (malformed && failsFast) {
            throw FormatOptions.malformed("CSV", record);
        }
        if (corruptField >= 0) {
            result.fields[corruptField].append(malformed ? record : out.setNull());
        }
        result.appendStruct();
        out.setNested(result, 0);
    }

    private Value readWhole(FieldVariants variants) {
        Value name = new Value();
        int count = 0;
        variants.startRecord();
        for (Value text = cursor.next(); text != null; text = cursor.next()) {
            variants.field(name.setString("_c" + count++), isNull(text) ? new Value().setNull() : text);
        }
        return variants.finishRecord();
    }

    private boolean readField(@Nullable Value text, int position, ColumnVector target) {
        Value value =
                text == null || isNull(text) ? null : parsers.get(position).apply(text);
        if (value != null) {
            target.append(value);
            return true;
        }
        target.appendNull();
        return text != null && isNull(text);
    }

    private boolean isNull(Value text) {
        return text.isNull || Ordering.compare(Layout.BYTES, text, nullValue) == 0;
    }
}
