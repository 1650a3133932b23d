package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.text.Names;
import java.util.List;

/** Refuses the types that a clause cannot compare. */
final class Keys {
    private Keys() {}

    static Expression orderable(Expression key, String clause) {
        if (!key.type().isOrderable()) {
            throw new SinterException(
                            "42K09",
                            clause + " cannot take a key of type " + key.type().sql() + ": it has no order")
                    .named("DATATYPE_MISMATCH.INVALID_ORDERING_TYPE")
                    .at(key.origin());
        }
        return key;
    }

    static void requireNoMap(List<Attribute> columns, String operation) {
        for (Attribute column : columns) {
            if (column.type().holdsMap() || column.type().holdsVariant()) {
                throw SinterException.unsupported(operation + " on the column " + Names.quote(column.name())
                                + ", which holds a " + (column.type().holdsMap() ? "map" : "variant"))
                        .named(
                                column.type().holdsMap()
                                        ? "UNSUPPORTED_FEATURE.SET_OPERATION_ON_MAP_TYPE"
                                        : "UNSUPPORTED_FEATURE.SET_OPERATION_ON_VARIANT_TYPE");
            }
        }
    }
}
