package dev.sinter.types;

import dev.sinter.SinterException;
import java.util.List;
import java.util.ServiceLoader;

/** Reads a schema string. The grammar lives in a higher module, which provides this as a service. */
public interface SchemaParser {
    /** The parser on the class path. */
    static SchemaParser load() {
        return ServiceLoader.load(SchemaParser.class, SchemaParser.class.getClassLoader())
                .findFirst()
                .orElseThrow(() -> SinterException.internal("no parser of schemas is on the class path"));
    }

    /** A type such as {@code array<int>}, or a struct's fields such as {@code a INT, b STRING}. */
    DataType parse(String schema);

    /** As {@link #parse}, for the columns of a table, which may be NOT NULL. */
    default DataType parseColumns(String schema) {
        return parse(schema);
    }

    /** As {@link #parse}, for what a function reads, which may be JSON too. Whatever it says, all may be NULL. */
    default DataType parseForReading(String schema) {
        return parse(schema);
    }

    /** The grammar's keywords, in upper case and in order. */
    List<String> keywords();
}
