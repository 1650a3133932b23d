package dev.sinter.connect.types;

import dev.sinter.SinterException;
import dev.sinter.connect.proto.Expression;
import dev.sinter.expression.Literal;

/** Constants as messages. */
public final class ProtoLiterals {
    private ProtoLiterals() {}

    public static Literal read(Expression.Literal message) {
        throw SinterException.unsupported("literals");
    }

    public static Expression.Literal write(Literal constant) {
        throw SinterException.unsupported("literals");
    }
}
