package dev.sinter.plan;

import dev.sinter.context.DeepStack;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.tree.TreeNode;
import java.util.List;
import java.util.function.Function;

/** An operator tree, logical or physical. */
public abstract class QueryPlan<T extends QueryPlan<T>> extends TreeNode<T> {
    protected QueryPlan(List<? extends T> children) {
        super(children);
    }

    /** The columns that this operator gives. */
    public abstract List<Attribute> output();

    /** This operator's own expressions, not its children's. */
    public abstract List<Expression> expressions();

    /** This operator as one line of a printed plan. */
    public abstract String describe();

    /** The plans to print below this one. */
    protected List<? extends QueryPlan<?>> printedChildren() {
        return children();
    }

    /** The plan as Spark draws one, an operator a line. */
    @Override
    public final String toString() {
        return annotated(node -> "");
    }

    /** The plan as text, with a note at the end of each operator's line. */
    public final String annotated(Function<QueryPlan<?>, String> notes) {
        if (needsDeepStack()) {
            return DeepStack.call(() -> annotated(notes));
        }
        StringBuilder text = new StringBuilder();
        print(text, "", notes);
        return text.toString();
    }

    private void print(StringBuilder text, String indent, Function<QueryPlan<?>, String> notes) {
        // Names and literals are users' text, which must not break a line or steer a terminal.
        text.append(describe().replaceAll("\\p{Cc}", " "))
                .append(notes.apply(this))
                .append('\n');
        List<? extends QueryPlan<?>> below = printedChildren();
        for (int i = 0; i < below.size(); i++) {
            boolean last = i == below.size() - 1;
            text.append(indent).append(last ? "+- " : ":- ");
            QueryPlan<?> child = below.get(i);
            child.print(text, indent + (last ? "   " : ":  "), notes);
        }
    }
}
