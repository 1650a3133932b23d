package dev.sinter.plan;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import java.util.List;
import java.util.function.UnaryOperator;

/** Gives each row once for each element of an array or entry of a map, with that element and its position added. */
public final class Generate extends UnaryNode {
    /**
     * The columns that are added.
     *
     * @param position the element's position, from 0
     * @param parts the element, its fields, or the key and the value
     * @param spreadsFields whether the parts are the element's fields
     */
    public record Generated(Attribute position, List<Attribute> parts, boolean spreadsFields) {
        public List<Attribute> all() {
            return concat(List.of(position), parts);
        }
    }

    private final Expression collection;
    private final Generated generated;
    private final Expression condition;
    private final boolean outer;

    /**
     * Only the elements that meet the condition give a row. If {@code outer}, a row that has no such element is given
     * once, with NULLs.
     */
    public Generate(
            Expression collection, Generated generated, Expression condition, boolean outer, LogicalPlan child) {
        super(child);
        this.collection = collection;
        this.generated = generated;
        this.condition = condition;
        this.outer = outer;
    }

    public Expression collection() {
        return collection;
    }

    public Generated generated() {
        return generated;
    }

    public Expression condition() {
        return condition;
    }

    public boolean outer() {
        return outer;
    }

    /** The same operator with each added column mapped. */
    public Generate mapGenerated(UnaryOperator<Attribute> function) {
        Generated mapped = new Generated(
                function.apply(generated.position()), map(generated.parts(), function), generated.spreadsFields());
        return new Generate(collection, mapped, condition, outer, child());
    }

    @Override
    public List<Expression> expressions() {
        return List.of(collection, condition);
    }

    @Override
    public long maxRows() {
        return child().maxRows() == 0 ? 0 : Long.MAX_VALUE;
    }

    @Override
    protected List<Attribute> computeOutput() {
        return concat(child().output(), generated.all());
    }

    @Override
    protected LogicalPlan rebuild(LogicalPlan newChild) {
        return new Generate(collection, generated, condition, outer, newChild);
    }

    @Override
    protected LogicalPlan rebuildExpressions(UnaryOperator<Expression> function) {
        return new Generate(function.apply(collection), generated, function.apply(condition), outer, child());
    }

    @Override
    protected List<?> properties() {
        return List.of(collection, generated, condition, outer);
    }

    @Override
    public String describe() {
        return "Generate " + (outer ? "OUTER " : "") + collection + " AS " + generated.all()
                + (condition.equals(Literal.TRUE) ? "" : ", " + condition);
    }
}
