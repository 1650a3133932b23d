package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.In;
import dev.sinter.expression.Literal;
import dev.sinter.plan.Aggregate;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** {@code grouping} or {@code grouping_id}, until {@link Aggregation} computes it from the row's grouping set. */
final class GroupingCall extends Expression {
    private final boolean id;

    GroupingCall(boolean id, List<Expression> keys) {
        super(keys);
        this.id = id;
    }

    static GroupingCall of(String name, List<Expression> keys) {
        boolean id = name.equals("grouping_id");
        if (!id && keys.size() != 1) {
            throw new SinterException("42605", "grouping takes one argument, not " + keys.size());
        }
        return new GroupingCall(id, keys);
    }

    /** This call in terms of the set index: one bit for each key, the first highest, set where the row's set lacks it. */
    Expression over(List<Expression> keys, Aggregate.GroupingSets sets) {
        List<Integer> positions = positionsIn(keys);
        Map<Long, List<Literal>> setsByValue = new LinkedHashMap<>();
        for (int i = 0; i < sets.sets().size(); i++) {
            long value = 0;
            for (int position : positions) {
                value = value << 1 | (sets.sets().get(i).contains(position) ? 0 : 1);
            }
            setsByValue.computeIfAbsent(value, key -> new ArrayList<>()).add(Literal.of(i));
        }
        List<Expression> branches = new ArrayList<>();
        setsByValue.forEach((value, indexes) -> {
            branches.add(
                    indexes.size() == 1
                            ? Comparison.equal(sets.index(), indexes.get(0))
                            : new In(sets.index(), indexes));
            branches.add(Literal.of(value, type()));
        });
        // The last value needs no test.
        branches.remove(branches.size() - 2);
        return branches.size() == 1 ? branches.get(0) : new CaseWhen(branches);
    }

    private List<Integer> positionsIn(List<Expression> keys) {
        if (id && !children().isEmpty() && !children().equals(keys)) {
            throw new SinterException(
                            "42803",
                            sql() + " must name all grouping keys in order: " + join(keys, ", ", Expression::sql))
                    .named("GROUPING_ID_COLUMN_MISMATCH")
                    .at(origin());
        }
        if (id && keys.size() > Long.SIZE) {
            throw new SinterException("54000", "grouping_id has room for " + Long.SIZE + " keys").at(origin());
        }
        List<Integer> positions = new ArrayList<>();
        for (Expression key : id ? keys : children()) {
            if (!keys.contains(key)) {
                throw new SinterException("42803", "The argument of " + sql() + " is not a grouping key")
                        .named("GROUPING_COLUMN_MISMATCH")
                        .at(origin());
            }
            positions.add(keys.indexOf(key));
        }
        return positions;
    }

    SinterException misplaced() {
        return new SinterException("42K0E", sql() + " applies only to the groups of ROLLUP, CUBE or GROUPING SETS")
                .named("UNSUPPORTED_GROUPING_EXPRESSION")
                .at(origin());
    }

    @Override
    public DataType type() {
        return id ? AtomicType.LONG : AtomicType.BYTE;
    }

    @Override
    protected boolean nodeFoldable() {
        return false;
    }

    @Override
    protected List<?> properties() {
        return List.of(id);
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return new GroupingCall(id, newChildren);
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return (id ? "grouping_id(" : "grouping(") + join(children(), ", ", show) + ")";
    }
}
