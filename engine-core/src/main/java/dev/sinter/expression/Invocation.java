package dev.sinter.expression;

import dev.sinter.SinterException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression whose value one static Java method computes. Both execution modes call that method. */
public abstract class Invocation extends Expression {
    private @Nullable Implementation implementation;

    protected Invocation(List<? extends Expression> children) {
        super(children);
    }

    /** Chooses the method for the children's types, and prepares what is constant. */
    protected abstract Implementation implement();

    public final Implementation implementation() {
        Implementation known = implementation;
        if (known == null) {
            try {
                known = implement();
            } catch (SinterException e) {
                throw e.at(origin());
            }
            implementation = known;
        }
        return known;
    }

    /** The children that the method receives. Those after them are constants, which it gets in prepared form. */
    public final List<Expression> passedArguments() {
        return children().subList(0, implementation().passed(children()));
    }

    @Override
    public boolean nodeDeterministic() {
        return !resolved() || implementation().deterministic();
    }

    @Override
    public boolean nodeCanFail() {
        return implementation().canFail();
    }

    @Override
    public final boolean propagatesNull(int index) {
        Implementation method = implementation();
        return index < method.passed(children()) && method.passing(children(), index) == Implementation.Passing.UNBOXED;
    }
}
