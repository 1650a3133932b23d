package dev.sinter.function.document;

import dev.sinter.types.DataType;

/** Reads a schema string. The grammar lives in a higher module, which provides this as a service. */
public interface SchemaParser {
    /** A type such as {@code array<int>}, or a struct's fields such as {@code a INT, b STRING}. */
    DataType parse(String schema);
}
