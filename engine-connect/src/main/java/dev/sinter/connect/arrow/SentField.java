package dev.sinter.connect.arrow;

import dev.sinter.types.DataType;
import java.util.List;

/**
 * How a column, or a part of one, lies in a stream that is being read.
 *
 * @param width the bytes of each value, offset or dictionary index, or the elements of a list of fixed size
 * @param parameter a time's nanoseconds for each unit, or a dictionary's id
 * @param children of a dictionary, just the field of its indexes
 */
record SentField(String name, DataType type, Form form, int width, long parameter, List<SentField> children) {
    enum Form {
        NULL,
        BITS,
        SIGNED,
        UNSIGNED,
        FLOATING,
        DECIMAL,
        /** A date, a time, a timestamp or a duration, in units that may differ from the engine's. */
        TIME,
        INTERVAL,
        BYTES,
        FIXED_BYTES,
        BYTES_VIEW,
        LIST,
        FIXED_LIST,
        LIST_VIEW,
        STRUCT,
        VARIANT,
        DICTIONARY
    }
}
