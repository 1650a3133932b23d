package dev.sinter;

import dev.sinter.analysis.unresolved.Star;
import dev.sinter.analysis.unresolved.UnresolvedExpression;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.expression.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** All columns of a particular DataFrame, or all fields of one of them. It is replaced by them before analysis. */
final class BoundStar extends UnresolvedExpression {
    private final List<Column> columns;

    BoundStar(List<Column> columns) {
        super(List.of());
        this.columns = columns;
    }

    /** Columns with each such star replaced by what it stands for. */
    static List<Column> expand(List<Column> columns) {
        return columns.stream()
                .flatMap(column -> column.item() instanceof BoundStar star ? star.columns.stream() : Stream.of(column))
                .toList();
    }

    /** A call with each such star among its arguments replaced. In {@code count} it stands for the row, as in SQL. */
    static Expression expandIn(UnresolvedFunction call) {
        if (call.arguments().stream().noneMatch(BoundStar.class::isInstance)) {
            return call;
        } else if (call.name().equals("count")
                && !call.distinct()
                && call.arguments().size() == 1) {
            return call.mapChildren(child -> child instanceof BoundStar ? new Star() : child);
        }
        List<Expression> children = new ArrayList<>();
        for (Expression child : call.children()) {
            children.addAll(
                    child instanceof BoundStar star
                            ? star.columns.stream().map(Column::operand).toList()
                            : List.of(child));
        }
        return call.withChildren(children);
    }

    @Override
    protected List<?> properties() {
        return columns;
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return this;
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return "*";
    }
}
