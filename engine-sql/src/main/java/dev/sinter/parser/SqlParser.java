package dev.sinter.parser;

import dev.sinter.SinterException;
import dev.sinter.expression.Expression;
import dev.sinter.types.DataType;
import java.util.List;

/** Parses SQL text. */
public final class SqlParser {
    private SqlParser() {}

    /** An expression, which may carry an alias. */
    public static Expression expression(String sql) {
        throw SinterException.unsupported("parsing");
    }

    public static DataType type(String sql) {
        throw SinterException.unsupported("parsing");
    }

    /** The parts of a dotted name. */
    public static List<String> tableName(String sql) {
        throw SinterException.unsupported("parsing");
    }

    /** The statements of a script, without their semicolons. */
    public static List<String> splitScript(String script) {
        throw SinterException.unsupported("parsing");
    }
}
