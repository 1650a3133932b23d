package dev.sinter.serde;

import dev.sinter.SinterException;
import dev.sinter.text.Names;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.StructType;
import dev.sinter.vector.Value;
import java.time.ZoneId;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The options of one call or table. As in Spark, their names have no case, and one that does not apply is ignored.
 *
 * @param values by their names in lower case
 * @param zone that of the option {@code timeZone}, or else the session's
 */
public record FormatOptions(Map<String, String> values, ZoneId zone) {
    /** The option that reads each whole record as one variant. */
    public static final String SINGLE_VARIANT = "singleVariantColumn";

    public @Nullable String get(String name) {
        return values.get(Names.key(name));
    }

    /** The pattern that is given for a type, if any. */
    public @Nullable String pattern(DataType type) {
        String option = TextType.patternOption(type);
        return option == null ? null : get(option);
    }

    public String text(String name, String otherwise) {
        return values.getOrDefault(Names.key(name), otherwise);
    }

    public boolean flag(String name, boolean otherwise) {
        String value = text(name, Boolean.toString(otherwise));
        if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
            throw new SinterException("42K06", "The option " + name + " is true or false, not " + Names.quote(value));
        }
        return Boolean.parseBoolean(value);
    }

    /** Whether a malformed record is an error. Spark reads a mode that it does not know as PERMISSIVE. */
    public boolean failsFast() {
        String mode = text("mode", "PERMISSIVE");
        if (mode.equalsIgnoreCase("DROPMALFORMED")) {
            throw new SinterException("42601", "A function cannot drop rows: use the mode PERMISSIVE or FAILFAST");
        }
        return mode.equalsIgnoreCase("FAILFAST");
    }

    /** The position of the field that receives the text of a malformed record, or -1. */
    public int corruptField(StructType schema) {
        String name = text("columnNameOfCorruptRecord", "_corrupt_record");
        for (int i = 0; i < schema.size(); i++) {
            if (schema.field(i).name().equals(name)) {
                if (schema.field(i).type() != AtomicType.STRING) {
                    throw new SinterException("42804", "The field " + Names.quote(name) + " must be a string");
                }
                return i;
            }
        }
        return -1;
    }

    /** The position of the field that takes whole records under {@link #SINGLE_VARIANT}, given the {@link #corruptField}. */
    public static int soleVariant(StructType schema, int corruptField) {
        int position = corruptField == 0 ? 1 : 0;
        if (schema.size() != (corruptField < 0 ? 1 : 2)
                || schema.field(position).type() != AtomicType.VARIANT) {
            throw new SinterException(
                    "42613",
                    "With the option " + SINGLE_VARIANT + ", the schema must have one variant and at most a field for"
                            + " corrupt records, unlike " + schema.sql());
        }
        return position;
    }

    /** The error of the mode FAILFAST. */
    public static SinterException malformed(String format, Value text) {
        String record = text.string();
        String shown = record.length() > 200 ? record.substring(0, 200) + "..." : record;
        return new SinterException(
                        "22023",
                        "The " + format + " record " + Names.quote(shown)
                                + " is malformed or does not fit the schema. The mode PERMISSIVE gives NULLs instead")
                .named("MALFORMED_RECORD_IN_PARSING.WITHOUT_SUGGESTION");
    }
}
