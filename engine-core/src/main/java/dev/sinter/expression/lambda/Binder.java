package dev.sinter.expression.lambda;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.types.ArrayType;
import dev.sinter.types.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Evaluates its last child, the body, with variables bound to values that come from its other children, the inputs.
 * A binder is built from a {@link Body} over attributes and is opened as one again to be run. In between, its
 * variables are no attributes, and no part of the body that reads one may be moved out of it.
 */
public final class Binder extends Expression {
    /** What is done with the body. A NULL array among the inputs makes the result NULL. */
    public enum Form {
        /** The body, with a variable for the one input, which is evaluated once. */
        LET,
        /**
         * An array of the body's value at each index of the longest input. The variables are each input's element,
         * NULL past its end, and then the index.
         */
        COLLECT,
        /** The inputs are an array and a first state. The body, over the state and an element, is the next state. */
        FOLD,
        /** As {@link #FOLD}, but it ends as soon as the state is true. */
        FOLD_UNTIL_TRUE,
        /** The one input in the order of the body, which compares two elements. */
        SORT
    }

    /** An expression over variables, which are attributes that nothing else uses. */
    public record Body(List<Attribute> variables, Expression value) {}

    private final Form form;
    private final List<Attribute> declared;

    /** Higher than that of every binder that was in the body when this was built, so none captures a variable. */
    private final int level;

    private final boolean aligned;

    private Binder(Form form, List<Expression> children, List<Attribute> declared, int level, boolean aligned) {
        super(children);
        this.aligned = aligned;
        this.form = form;
        this.declared = declared;
        this.level = level;
    }

    public static Binder of(Form form, List<Expression> inputs, Body body) {
        int level = 0;
        for (Binder inner : body.value().collect(Binder.class)) {
            level = Math.max(level, inner.level + 1);
        }
        Map<Attribute, Expression> bound = new HashMap<>();
        for (Attribute variable : body.variables()) {
            bound.put(variable, new BoundVariable(level, bound.size(), variable));
        }
        List<Expression> children = new ArrayList<>(inputs);
        children.add(body.value().substitute(bound));
        return new Binder(form, children, body.variables(), level, false);
    }

    /** This binder, whose inputs are known to be equally long. */
    public Binder aligned() {
        return new Binder(form, children(), declared, level, true);
    }

    /** Whether {@link Form#COLLECT} may read past the end of an input. */
    public boolean pads() {
        return !aligned && children().size() > 2;
    }

    /** An expression that may use a value many times, though it is computed once. */
    public static Expression let(Expression value, UnaryOperator<Expression> body) {
        if (value instanceof Attribute || value instanceof Literal) {
            return body.apply(value);
        }
        Attribute variable = new Attribute("value", value.type());
        return of(Form.LET, List.of(value), new Body(List.of(variable), body.apply(variable)));
    }

    /** Whether an expression reads a variable of a binder around it, and so cannot leave that binder's body. */
    public static boolean readsOuterVariable(Expression expression) {
        if (expression instanceof Binder binder) {
            return binder.inputs().stream().anyMatch(Binder::readsOuterVariable)
                    || readsOuterVariable(binder.open().value());
        }
        for (Expression child : expression.children()) {
            if (readsOuterVariable(child)) {
                return true;
            }
        }
        return expression instanceof BoundVariable;
    }

    public Form form() {
        return form;
    }

    public List<Expression> inputs() {
        return children().subList(0, children().size() - 1);
    }

    /** The body over new attributes. */
    public Body open() {
        List<Attribute> variables = new ArrayList<>(declared.size());
        for (Attribute variable : declared) {
            variables.add(variable.withNewId());
        }
        return new Body(variables, open(body(), variables));
    }

    private Expression open(Expression node, List<Attribute> variables) {
        if (node instanceof BoundVariable variable) {
            return variable.level() == level ? variables.get(variable.slot()) : node;
        }
        if (node instanceof Binder inner && inner.level == level) {
            // A column's definition that was put in its place: its variables shadow these.
            List<Expression> children = new ArrayList<>(map(inner.inputs(), input -> open(input, variables)));
            children.add(inner.body());
            return inner.withChildren(children);
        }
        return node.mapChildren(child -> open(child, variables));
    }

    public Expression body() {
        return child(children().size() - 1);
    }

    @Override
    public DataType type() {
        return switch (form) {
            case LET, FOLD, FOLD_UNTIL_TRUE -> body().type();
            case COLLECT -> new ArrayType(body().type());
            case SORT -> child(0).type();
        };
    }

    @Override
    public boolean nodeCanFail() {
        return form == Form.SORT;
    }

    @Override
    public boolean propagatesNull(int index) {
        return form == Form.COLLECT ? index < children().size() - 1 : form != Form.LET && index == 0;
    }

    @Override
    public boolean foldable() {
        for (Expression input : inputs()) {
            if (!input.foldable()) {
                return false;
            }
        }
        return body().transformUp(node -> node instanceof BoundVariable variable && variable.level() == level
                        ? Literal.nullOf(node.type())
                        : node)
                .foldable();
    }

    @Override
    protected List<?> properties() {
        return List.of(form, level);
    }

    @Override
    protected Expression rebuild(List<Expression> newChildren) {
        return new Binder(form, newChildren, declared, level, aligned);
    }

    @Override
    protected String render(Function<Expression, String> show) {
        return form.name().toLowerCase(Locale.ROOT) + "(" + join(inputs(), ", ", show) + ", ("
                + join(declared, ", ", Expression::sql) + ") -> " + show.apply(body()) + ")";
    }
}
