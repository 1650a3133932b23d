package dev.sinter.planner;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Scalar;
import dev.sinter.expression.ScalarFunction;
import dev.sinter.storage.StoredStrings;
import dev.sinter.types.DataType;
import dev.sinter.vector.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Strings that are left where they are stored until they are needed, while the id of their row travels for them. */
public final class LateStrings {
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

    static Expression fetched(Attribute rowId, StoredStrings strings, Attribute column) {
        return new Call(new Fetch(strings, column.name()), List.of(rowId), column.type());
    }

    /** The strings, if an expression fetches one by its child. */
    static @Nullable StoredStrings sourceOf(Expression expression) {
        return expression instanceof Call call && call.function() instanceof Fetch fetch ? fetch.strings() : null;
    }
}
