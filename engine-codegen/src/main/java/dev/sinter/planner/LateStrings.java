package dev.sinter.planner;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.ScalarFunction;
import dev.sinter.function.text.Substrings;
import dev.sinter.table.StoredStrings;
import dev.sinter.types.DataType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.List;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/** Strings that are left where they are stored until they are needed, while the id of their row travels for them. */
public final class LateStrings {
    private static final int MANY_ROWS = 100_000;

    private record Fetch(StoredStrings strings, String column) implements ScalarFunction {
        @Override
        public String name() {
            return "fetch";
        }

        @Override
        public Implementation implement(List<Expression> arguments, DataType result) {
            return Implementation.of(LateStrings.class, "fetch", strings);
        }

        @Override
        public String render(List<String> arguments) {
            return column + "@" + arguments.get(0);
        }
    }

    private LateStrings() {}

    @Scalar
    public static void fetch(long rowId, StoredStrings strings, Value out) {
        strings.fetch(rowId, out);
    }

    @Scalar
    public static int storedLength(long rowId, StoredStrings strings) {
        return strings.length(rowId);
    }

    /** The length of text that is all ASCII needs none of its bytes. Finding that out reads them all, once. */
    static Expression simplify(Expression node, DoubleSupplier rows) {
        StoredStrings strings = node.children().size() == 1 ? sourceOf(node.child(0)) : null;
        if (strings == null
                || !ProvenRanges.calls(node, Substrings.class, "length")
                || rows.getAsDouble() < MANY_ROWS
                || !strings.isAscii()) {
            return node;
        }
        return Call.of(
                Implementation.of(LateStrings.class, "storedLength", strings),
                node.type(),
                node.child(0).child(0));
    }

    static Expression fetched(Attribute rowId, StoredStrings strings, Attribute column) {
        return new Call(new Fetch(strings, column.name()), List.of(rowId), column.type());
    }

    /** The strings, if an expression fetches one by its child. */
    static @Nullable StoredStrings sourceOf(Expression expression) {
        return expression instanceof Call call && call.function() instanceof Fetch fetch ? fetch.strings() : null;
    }
}
