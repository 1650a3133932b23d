package dev.sinter.connect.types;

import dev.sinter.SinterException;
import dev.sinter.types.DataType;

/** Types as messages, with what is NOT NULL and the fields' metadata. */
public final class ProtoTypes {
    private ProtoTypes() {}

    public static DataType read(dev.sinter.connect.proto.DataType message) {
        throw SinterException.unsupported("types");
    }

    public static dev.sinter.connect.proto.DataType write(DataType type) {
        throw SinterException.unsupported("types");
    }

    /** A schema that a client sends as text, which is DDL or JSON. */
    public static DataType parse(String text) {
        throw SinterException.unsupported("types");
    }
}
