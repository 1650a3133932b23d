package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.aggregate.ExactDecimalSum;
import dev.sinter.analysis.unresolved.UnresolvedArithmetic;
import dev.sinter.analysis.unresolved.UnresolvedSign;
import dev.sinter.analysis.unresolved.WindowDefinition;
import dev.sinter.cast.CastRules;
import dev.sinter.cast.Casts;
import dev.sinter.coercion.Coercion;
import dev.sinter.context.Dialect;
import dev.sinter.expression.Arithmetic;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Frame;
import dev.sinter.expression.Literal;
import dev.sinter.expression.SortOrder;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DayTimeIntervalType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.YearMonthIntervalType;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Checks a window's frame as Spark does, and evaluates its offsets. */
final class FrameResolver {
    private final WindowDefinition.FrameSpec written;
    private final List<SortOrder> order;
    private final Scope scope;

    private FrameResolver(WindowDefinition.FrameSpec written, List<SortOrder> order, Scope scope) {
        this.written = written;
        this.order = order;
        this.scope = scope;
    }

    /** The frame of a window whose ORDER BY has been resolved to {@code order}. */
    static Frame resolve(WindowDefinition spec, List<SortOrder> order, Scope scope) {
        if (spec.frame() == null) {
            return order.isEmpty() ? Frame.WHOLE_PARTITION : Frame.UP_TO_PEERS;
        }
        return new FrameResolver(spec.frame(), order, scope).frame();
    }

    private Frame frame() {
        if (isUnbounded(written.start(), WindowDefinition.Direction.FOLLOWING)
                || isUnbounded(written.end(), WindowDefinition.Direction.PRECEDING)) {
            throw inverted();
        }
        if (isUnbounded(written.start(), WindowDefinition.Direction.PRECEDING)
                && isUnbounded(written.end(), WindowDefinition.Direction.FOLLOWING)) {
            return Frame.WHOLE_PARTITION;
        }
        if (written.range() && order.isEmpty()) {
            throw new SinterException("42K09", "A RANGE frame needs a window with ORDER BY")
                    .named("DATATYPE_MISMATCH.RANGE_FRAME_WITHOUT_ORDER");
        }
        Literal first = offset(written.start());
        Literal last = offset(written.end());
        if (first != null && last != null) {
            checkOrder(first, last);
        }
        return new Frame(written.range(), bound(written.start(), first), bound(written.end(), last));
    }

    private static boolean isUnbounded(WindowDefinition.Bound bound, WindowDefinition.Direction direction) {
        return bound.offset() == null && bound.direction() == direction;
    }

    private void checkOrder(Literal first, Literal last) {
        if (!first.type().equals(last.type())) {
            throw new SinterException(
                    "42K09",
                    "A frame's offsets must have one type, not " + first.type().sql() + " and "
                            + last.type().sql());
        }
        if (first.type().isOrderable()
                && Constants.fold(new Comparison(Comparison.Operator.GREATER, first, last))
                        .value()
                        .isTrue()) {
            throw inverted();
        }
    }

    private SinterException inverted() {
        return new SinterException(
                        "42K09", "A frame cannot start at " + written.start() + " and end at " + written.end())
                .named("DATATYPE_MISMATCH.SPECIFIED_WINDOW_FRAME_WRONG_COMPARISON");
    }

    /** A bound's distance from the current row, negative if it precedes; null if it has none. */
    private @Nullable Literal offset(WindowDefinition.Bound bound) {
        Expression offset = bound.offset();
        if (offset == null) {
            return null;
        }
        Literal value = distance(offset);
        boolean precedes = bound.direction() == WindowDefinition.Direction.PRECEDING;
        try {
            return written.range() ? rangeOffset(value, precedes) : rowsOffset(value, precedes);
        } catch (SinterException e) {
            throw e.at(offset.origin());
        }
    }

    private Literal distance(Expression offset) {
        return Constants.evaluate(offset, "The offset of a frame", scope.environment());
    }

    private static Literal rowsOffset(Literal value, boolean precedes) {
        if (value.isNull() || !value.type().isIntegral() || value.value().low != (int) value.value().low) {
            throw new SinterException("42K09", "The offset of a ROWS frame must be an int, not " + value);
        }
        return Literal.of(precedes ? -value.value().low : value.value().low);
    }

    private Literal rangeOffset(Literal value, boolean precedes) {
        if (order.size() > 1) {
            throw new SinterException("42K09", "A RANGE frame with an offset needs one ORDER BY key, not several")
                    .named("DATATYPE_MISMATCH.RANGE_FRAME_MULTI_ORDER");
        }
        DataType key = order.get(0).key().type();
        if (value.isNull() || !measures(value.type(), key)) {
            throw new SinterException(
                            "42K09",
                            "A RANGE frame on a key of type " + key.sql() + " cannot take the offset " + value.sql())
                    .named("DATATYPE_MISMATCH.RANGE_FRAME_INVALID_TYPE");
        }
        Expression signed = precedes ? negated(value) : value;
        return Constants.fold(Coercion.isDatetime(key) ? signed : Casts.to(signed, key, scope.zone()));
    }

    private static boolean measures(DataType offset, DataType key) {
        if (key == AtomicType.DATE) {
            return offset == AtomicType.INT
                    || offset instanceof YearMonthIntervalType
                    || (offset instanceof DayTimeIntervalType days && days.end() == DayTimeIntervalType.Unit.DAY);
        }
        if (Coercion.isDatetime(key)) {
            return offset == AtomicType.INTERVAL || Coercion.isInterval(offset);
        }
        return (key.isNumeric() || Coercion.isInterval(key)) && CastRules.canCast(offset, key);
    }

    private Frame.Bound bound(WindowDefinition.Bound bound, @Nullable Literal offset) {
        if (offset == null) {
            return bound.direction() == WindowDefinition.Direction.CURRENT_ROW
                    ? Frame.Bound.CURRENT_ROW
                    : Frame.Bound.UNBOUNDED;
        }
        if (!written.range()) {
            return Frame.Bound.rows(offset.value().low);
        }
        Attribute key = Frame.key(order.get(0).key().type());
        Literal step = order.get(0).ascending() ? offset : Constants.fold(negated(offset));
        Expression limit = key.type() instanceof DecimalType type && type.precision() == DecimalType.MAX_PRECISION
                ? new ExactDecimalSum(key, step)
                : Coercions.apply(
                        new UnresolvedArithmetic(Arithmetic.Operator.ADD, key, step),
                        List.of(key, step),
                        Dialect.of(scope.zone()));
        Frame.Reach reach = new Frame.Reach(
                Casts.to(key, limit.type(), scope.zone()),
                limit,
                distance(Objects.requireNonNull(bound.offset())),
                bound.direction() == WindowDefinition.Direction.PRECEDING,
                bound.toString());
        return new Frame.Bound(false, 0, reach);
    }

    private Expression negated(Literal value) {
        return Coercions.apply(new UnresolvedSign(true, value), List.of(value), Dialect.of(scope.zone()));
    }
}
