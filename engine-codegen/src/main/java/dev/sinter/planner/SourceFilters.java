package dev.sinter.planner;

import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.In;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.Not;
import dev.sinter.expression.Or;
import dev.sinter.plan.Scan;
import dev.sinter.source.SourceFilter;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import dev.sinter.types.ops.JavaScalars;
import dev.sinter.vector.BytesPredicate;
import dev.sinter.vector.Value;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Translates conditions on a scan into the filters that its source understands. */
final class SourceFilters {
    private final Scan scan;

    SourceFilters(Scan scan) {
        this.scan = scan;
    }

    private @Nullable String nameOf(Expression subject) {
        int position = subject instanceof Attribute ? scan.output().indexOf(subject) : -1;
        return position < 0
                ? null
                : scan.source().schema().field(scan.ordinals().get(position)).name();
    }

    /** A filter that is true, false and unknown exactly where the condition is, or null if there is none. */
    @Nullable
    SourceFilter translate(Expression test) {
        if (test instanceof And || test instanceof Or || test instanceof Not) {
            return connective(test);
        }
        if (test instanceof Comparison comparison && comparison.left() instanceof Literal) {
            return compare(comparison.operator().flipped(), comparison.right(), comparison.left());
        }
        if (test instanceof Comparison comparison) {
            return compare(comparison.operator(), comparison.left(), comparison.right());
        }
        String column = nameOf(test.children().isEmpty() ? test : test.child(0));
        if (column == null) {
            return null;
        }
        if (test instanceof Attribute) {
            return new SourceFilter.EqualTo(column, true);
        }
        if (test instanceof IsNull || test instanceof IsNotNull) {
            return test instanceof IsNull ? new SourceFilter.IsNull(column) : new SourceFilter.IsNotNull(column);
        }
        if (test instanceof In in) {
            return among(column, in.candidates());
        }
        BytesPredicate text = test.child(0).type() == AtomicType.STRING ? CodedStrings.predicateOf(test) : null;
        byte[] prefix = text == null ? null : text.prefix();
        Object decoded = prefix == null ? null : text(new Value().setBytes(prefix, 0, prefix.length));
        return decoded == null ? null : new SourceFilter.StringStartsWith(column, (String) decoded);
    }

    private @Nullable SourceFilter connective(Expression test) {
        List<SourceFilter> operands = new ArrayList<>();
        for (Expression child : test.children()) {
            SourceFilter operand = translate(child);
            if (operand == null) {
                return null;
            }
            operands.add(operand);
        }
        if (test instanceof Not) {
            return new SourceFilter.Not(operands.get(0));
        }
        List<SourceFilter> all = List.copyOf(operands);
        return test instanceof And ? new SourceFilter.And(all) : new SourceFilter.Or(all);
    }

    private @Nullable SourceFilter compare(Comparison.Operator operator, Expression subject, Expression constant) {
        String column = nameOf(subject);
        Object value = valueOf(constant);
        if (column == null || value == null) {
            return null;
        }
        return switch (operator) {
            case EQUAL -> new SourceFilter.EqualTo(column, value);
            case NOT_EQUAL -> new SourceFilter.Not(new SourceFilter.EqualTo(column, value));
            case LESS -> new SourceFilter.LessThan(column, value);
            case LESS_OR_EQUAL -> new SourceFilter.LessThanOrEqual(column, value);
            case GREATER -> new SourceFilter.GreaterThan(column, value);
            case GREATER_OR_EQUAL -> new SourceFilter.GreaterThanOrEqual(column, value);
            case NULL_SAFE_EQUAL ->
                new SourceFilter.And(
                        List.of(new SourceFilter.IsNotNull(column), new SourceFilter.EqualTo(column, value)));
        };
    }

    private static @Nullable SourceFilter among(String column, List<Expression> candidates) {
        List<Object> values = new ArrayList<>();
        for (Expression candidate : candidates) {
            Object value = valueOf(candidate);
            if (value == null) {
                return null;
            }
            values.add(value);
        }
        return values.isEmpty() ? null : new SourceFilter.In(column, List.copyOf(values));
    }

    /** Null for all but a literal whose Java object compares as it does in SQL. */
    private static @Nullable Object valueOf(Expression constant) {
        if (!(constant instanceof Literal literal) || literal.isNull()) {
            return null;
        }
        DataType type = literal.type();
        if (type == AtomicType.STRING) {
            return text(literal.value());
        }
        boolean comparable = type.layout() != Layout.NESTED
                && type.layout() != Layout.BYTES
                && type.isOrderable()
                && !(type.isFloating() && Double.isNaN(literal.value().real));
        return comparable ? JavaScalars.of(literal.value(), type) : null;
    }

    /** Null for bytes that are not UTF-8, which no Java string stands for. */
    private static @Nullable String text(Value value) {
        String text = value.string();
        byte[] encoded = text.getBytes(StandardCharsets.UTF_8);
        return Arrays.equals(encoded, 0, encoded.length, value.bytes, value.offset, value.offset + value.length)
                ? text
                : null;
    }
}
