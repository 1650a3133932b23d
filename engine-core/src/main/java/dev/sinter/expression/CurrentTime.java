package dev.sinter.expression;

import dev.sinter.datetime.Times;
import dev.sinter.datetime.Zone;
import dev.sinter.rule.NodeKinds;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Function;

/**
 * The time at which a query runs, as a date or a timestamp of either kind. It is no constant to the analyzer, since an
 * analyzed plan can be run many times. The optimizer replaces all of a query's by literals of one instant.
 */
public final class CurrentTime extends Invocation {
    private final String text;
    private final DataType type;
    private final ZoneId zone;

    /** {@code text} is how it is written. */
    public CurrentTime(String text, DataType type, ZoneId zone) {
        super(List.of());
        this.text = text;
        this.type = type;
        this.zone = zone;
    }

    public ZoneId zone() {
        return zone;
    }

    /** The value in a query that starts at a timestamp. */
    public Literal valueAt(long timestamp) {
        return Literal.of(convert(timestamp, type, Zone.of(zone)), type);
    }

    private static long convert(long timestamp, DataType type, Zone zone) {
        if (type == AtomicType.DATE) {
            return zone.date(timestamp);
        }
        return type == AtomicType.TIMESTAMP ? timestamp : zone.toWallClock(timestamp);
    }

    /** For an expression that is evaluated by itself, outside any query. */
    @Scalar
    public static void read(DataType type, Zone zone, Value out) {
        out.low = convert(Times.now(), type, zone);
    }

    @Override
    protected Implementation implement() {
        return Implementation.of(CurrentTime.class, "read", type, Zone.of(zone));
    }

    @Override
    public DataType type() {
        return type;
    }

    @Override
    protected boolean nodeFoldable() {
        return false;
    }

    @Override
    protected int ownKinds() {
        return NodeKinds.CURRENT_TIME;
    }

    @Override
    protected List<?> properties() {
        return List.of(type, zone);
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return this;
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return text;
    }

    /** An expression without subqueries, as it is at an instant. */
    public static Expression readIn(Expression value, long now) {
        return value.has(NodeKinds.CURRENT_TIME)
                ? value.transformUp(node -> node instanceof CurrentTime time ? time.valueAt(now) : node)
                : value;
    }
}
