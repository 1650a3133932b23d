package dev.sinter.analysis;

import dev.sinter.expression.Expression;
import dev.sinter.rule.NodeKinds;
import dev.sinter.types.DataType;
import java.util.List;
import java.util.function.Function;

/**
 * A call of a scalar function that is written in SQL, on arguments of its parameters' types. It stays whole while
 * aggregates, grouping keys and windows are taken out of its arguments, and then {@link InlineRoutines} replaces it.
 */
final class RoutineCall extends Expression {
    private final RoutineBody body;

    RoutineCall(RoutineBody body, List<Expression> arguments) {
        super(arguments);
        this.body = body;
        holds(body.value());
    }

    /** Whether all that is random in an expression lies in arguments of such calls, which are drawn beforehand. */
    static boolean drawsOnlyArguments(Expression node) {
        return node.nodeDeterministic()
                && (node instanceof RoutineCall || node.children().stream().allMatch(RoutineCall::drawsOnlyArguments));
    }

    RoutineBody body() {
        return body;
    }

    @Override
    public DataType type() {
        return body.value().type();
    }

    @Override
    public int operators() {
        return super.operators() + body.value().operators();
    }

    @Override
    public boolean nodeDeterministic() {
        return body.deterministic();
    }

    @Override
    public boolean nodeCanFail() {
        return true;
    }

    @Override
    protected boolean nodeFoldable() {
        return false;
    }

    @Override
    protected int ownKinds() {
        return NodeKinds.ROUTINE_CALL;
    }

    @Override
    protected List<?> properties() {
        return List.of(body);
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return new RoutineCall(body, newChildren);
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return body.routine().fullName() + "(" + join(children(), ", ", show) + ")";
    }
}
