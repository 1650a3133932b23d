package dev.sinter.analysis.unresolved;

import dev.sinter.expression.Expression;
import dev.sinter.plan.LogicalPlan;
import java.util.List;

/** A pipe operator that no clause of a plain query can stand for, since it depends on its input's columns. */
public final class Pipe extends UnresolvedPlan {
    /** What becomes of the items. All kinds but {@code AGGREGATE} pass on the columns that a USING join has hidden. */
    public enum Kind {
        /** They follow the input's columns. */
        EXTEND,
        /** The only one is an alias, which takes the place of the column with its name. */
        SET,
        /** The only one is a star, whose columns are kept. */
        KEEP,
        /** They are aggregates, and follow the keys. */
        AGGREGATE
    }

    private final Kind kind;
    private final List<Expression> keys;
    private final List<Expression> items;

    /** A key may have an alias. One that is an int literal is a position among the input's columns. */
    public Pipe(Kind kind, List<Expression> keys, List<Expression> items, LogicalPlan child) {
        super(List.of(child));
        this.kind = kind;
        this.keys = List.copyOf(keys);
        this.items = List.copyOf(items);
    }

    public Kind kind() {
        return kind;
    }

    public List<Expression> keys() {
        return keys;
    }

    public List<Expression> items() {
        return items;
    }

    @Override
    public List<Expression> expressions() {
        return concat(keys, items);
    }

    @Override
    protected LogicalPlan rebuild(List<LogicalPlan> newChildren) {
        return new Pipe(kind, keys, items, newChildren.get(0));
    }

    @Override
    protected List<?> properties() {
        return List.of(kind, keys, items);
    }

    @Override
    public String describe() {
        return "'Pipe " + kind + " " + items + (keys.isEmpty() ? "" : " GROUP BY " + keys);
    }
}
