package dev.sinter.planner;

import dev.sinter.datetime.Zone;
import dev.sinter.expression.Cast;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.table.ScanColumn;
import dev.sinter.table.ScanFilter;
import dev.sinter.types.AtomicType;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Bounds on a timestamp_ntz column that follow from comparing it with an instant, for which it is cast row by row. */
final class WallClockBounds {
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final long GREATEST_OFFSET = 18 * 3600 * MICROS_PER_SECOND;

    private WallClockBounds() {}

    /** A filter that every row which passes a test passes too, or null. */
    static @Nullable ScanFilter impliedBy(Expression test, Map<Expression, ScanColumn> columns) {
        if (!(test instanceof Comparison comparison) || !comparison.propagatesNull(0)) {
            return null;
        }
        boolean flipped = comparison.left() instanceof Literal;
        Comparison.Operator operator = flipped ? comparison.operator().flipped() : comparison.operator();
        if (!(test.child(flipped ? 1 : 0) instanceof Cast cast)
                || !(test.child(flipped ? 0 : 1) instanceof Literal instant)
                || instant.isNull()
                || cast.type() != AtomicType.TIMESTAMP
                || cast.child(0).type() != AtomicType.TIMESTAMP_NTZ) {
            return null;
        }
        ScanColumn column = columns.get(cast.child(0));
        long micros = instant.value().low;
        if (column == null || Math.abs(micros / 2) > Long.MAX_VALUE / 4) {
            return null;
        }
        Zone zone = Zone.of(cast.zone());
        long middle = zone.isFixed() ? zone.toWallClock(micros) : micros;
        long margin = zone.isFixed() ? 0 : GREATEST_OFFSET;
        return new ScanFilter.IntegerRange(
                column.ordinal(),
                operator.holds(-1) ? Long.MIN_VALUE : middle - margin,
                operator.holds(1) ? Long.MAX_VALUE : middle + margin);
    }
}
