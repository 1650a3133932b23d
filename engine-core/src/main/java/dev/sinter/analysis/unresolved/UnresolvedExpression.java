package dev.sinter.analysis.unresolved;

import dev.sinter.SinterException;
import dev.sinter.expression.Alias;
import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Coalesce;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Exists;
import dev.sinter.expression.Expression;
import dev.sinter.expression.In;
import dev.sinter.expression.InSubquery;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.Not;
import dev.sinter.expression.Or;
import dev.sinter.expression.ScalarSubquery;
import dev.sinter.types.DataType;
import java.util.List;

/**
 * An expression that has no type until it is analyzed. Give each node its place with {@code at(origin)}.
 *
 * <p>Besides the subclasses, an unresolved plan may hold these nodes over any operands, which the analyzer checks and
 * coerces: {@link Literal}, {@link Alias}, {@link And}, {@link Or}, {@link Not}, {@link IsNull}, {@link IsNotNull},
 * {@link Comparison}, {@link In}, {@link CaseWhen} (with a NULL literal for a missing ELSE), {@link Coalesce},
 * {@link ScalarSubquery}, {@link Exists}, {@link InSubquery} (with one value for each column), and an {@link Attribute}
 * from the output of an analyzed input.
 */
public abstract class UnresolvedExpression extends Expression {
    protected UnresolvedExpression(List<? extends Expression> children) {
        super(children);
    }

    @Override
    public final DataType type() {
        throw SinterException.internal("the type of " + this + " is unknown before analysis");
    }

    @Override
    protected final boolean nodeResolved() {
        return false;
    }

    @Override
    protected final boolean nodeFoldable() {
        return false;
    }

    /** Whether this is an {@link OuterColumn}. Asking loads no class that a plain query does not need. */
    public boolean isOuterColumn() {
        return false;
    }
}
