package dev.sinter.analysis.unresolved;

import dev.sinter.expression.Expression;
import dev.sinter.plan.LogicalPlan;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;

/**
 * A struct with fields set and dropped in turn. Its children are the struct, then the value of each change that sets.
 * A chain of changes is one node, since each field of the result reads the struct.
 */
public final class UpdateFields extends UnresolvedExpression {
    private final List<Change> changes;

    /** Sets or drops the field that a path leads to. */
    public record Change(List<String> path, boolean drops) {}

    private UpdateFields(List<Expression> children, List<Change> changes) {
        super(children);
        this.changes = changes;
    }

    public static UpdateFields set(Expression struct, List<String> path, Expression value) {
        return then(struct, new Change(path, false), List.of(value));
    }

    public static UpdateFields drop(Expression struct, List<String> path) {
        return then(struct, new Change(path, true), List.of());
    }

    private static UpdateFields then(Expression struct, Change change, List<Expression> values) {
        UpdateFields before =
                struct instanceof UpdateFields chain ? chain : new UpdateFields(List.of(struct), List.of());
        return new UpdateFields(
                LogicalPlan.concat(before.children(), values), LogicalPlan.concat(before.changes, List.of(change)));
    }

    public List<Change> changes() {
        return changes;
    }

    @Override
    protected List<?> properties() {
        return changes;
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return new UpdateFields(newChildren, changes);
    }

    @Override
    protected String render(Function<Expression, String> show) {
        StringJoiner text = new StringJoiner(", ", "update_fields(", ")").add(show.apply(child(0)));
        int next = 1;
        for (Change change : changes) {
            text.add(change.drops() ? "dropfield()" : "WithField(" + show.apply(child(next++)) + ")");
        }
        return text.toString();
    }
}
