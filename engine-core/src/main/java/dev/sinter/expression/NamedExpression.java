package dev.sinter.expression;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** An expression that gives an operator one of its output columns. */
public abstract class NamedExpression extends Expression {
    protected NamedExpression(List<? extends Expression> children) {
        super(children);
    }

    public abstract String name();

    /** The attribute by which operators above refer to this column. */
    public abstract Attribute toAttribute();

    /** The expression without its name. */
    public Expression unaliased() {
        return this;
    }

    /** The attributes of a list of columns. */
    public static List<Attribute> attributesOf(List<? extends NamedExpression> columns) {
        List<Attribute> attributes = new ArrayList<>(columns.size());
        for (NamedExpression column : columns) {
            attributes.add(column.toAttribute());
        }
        return attributes;
    }

    /** Maps columns. One that turns into a nameless expression keeps its name and id through an alias. */
    public static List<NamedExpression> mapColumns(List<NamedExpression> columns, UnaryOperator<Expression> function) {
        return map(columns, column -> {
            Expression mapped = function.apply(column);
            return mapped instanceof NamedExpression named
                    ? named
                    : column.toAttribute().defineAs(mapped);
        });
    }
}
