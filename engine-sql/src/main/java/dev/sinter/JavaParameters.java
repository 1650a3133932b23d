package dev.sinter;

import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.datetime.JdbcTimes;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.OpenParameter;
import dev.sinter.expression.ParameterUse;
import dev.sinter.parser.ParameterValues;
import java.lang.reflect.Array;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Java objects as the values of parameters. Any collection or array, other than of bytes, is an SQL array. */
final class JavaParameters {
    private JavaParameters() {}

    /** Java passes a lone null as a null array. */
    static ParameterValues positional(@Nullable Object @Nullable [] values) {
        List<Expression> constants = new ArrayList<>();
        for (Object value : values == null ? new Object[1] : values) {
            constants.add(constant(value));
        }
        return ParameterValues.of(constants);
    }

    static ParameterValues named(Map<String, ? extends @Nullable Object> values) {
        Map<String, Expression> constants = new HashMap<>();
        values.forEach((name, value) -> constants.put(name, constant(value)));
        return ParameterValues.of(constants);
    }

    private static Expression constant(@Nullable Object value) {
        List<Expression> elements = new ArrayList<>();
        if (value instanceof Collection<?> collection) {
            for (Object element : collection) {
                elements.add(constant(element));
            }
        } else if (value != null && value.getClass().isArray() && !(value instanceof byte[])) {
            for (int i = 0; i < Array.getLength(value); i++) {
                elements.add(constant(Array.get(value, i)));
            }
        } else if (value instanceof Timestamp time) {
            return new OpenParameter(new TimestampBinding((Timestamp) time.clone()));
        } else {
            return JavaLiterals.of(value);
        }
        return new UnresolvedFunction("array", elements);
    }

    /** As in JDBC and {@link Row#getTimestamp}, beside a time without a zone it is what the JVM's zone shows. */
    private record TimestampBinding(Timestamp time) implements OpenParameter.Binding {
        @Override
        public Literal valueFor(ParameterUse use) {
            return (Literal) JavaLiterals.of(use.wallClock() ? JdbcTimes.wallClock(time) : time);
        }
    }
}
