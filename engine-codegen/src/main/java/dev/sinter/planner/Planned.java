package dev.sinter.planner;

import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.NamedExpression;
import dev.sinter.physical.PhysicalPlan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.DoubleSupplier;

/**
 * Physical operators, and how to get each logical column from their output. A column often travels in a compact form, as
 * a dictionary code, a row id or a long, and is widened only where an expression or the result needs it.
 *
 * @param plan the operators
 * @param columns for each logical column a physical one, or the widening of one
 * @param rows an estimate of the number of rows, once {@link Planner} has returned this
 */
record Planned(PhysicalPlan plan, Map<Attribute, Expression> columns, DoubleSupplier rows) {
    Planned(PhysicalPlan plan, Map<Attribute, Expression> columns) {
        this(plan, columns, () -> 0);
    }

    /** An operator that gives logical columns as they are. */
    static Planned plain(PhysicalPlan plan) {
        Map<Attribute, Expression> columns = new HashMap<>();
        for (Attribute column : plan.output()) {
            columns.put(column, column);
        }
        return new Planned(plan, columns);
    }

    /** The same columns from an operator that passes them on, with whatever exchange and sort it requires. */
    Planned over(PhysicalPlan operator) {
        return new Planned(EnsureRequirements.apply(operator), columns);
    }

    Expression column(Attribute logical) {
        return Objects.requireNonNull(columns.get(logical), logical::toString);
    }

    /** Starts a projection that passes on those of the logical columns that are required. */
    Projection projection(List<Attribute> logical, Set<Attribute> required) {
        Projection projection = new Projection(plan);
        for (Attribute column : logical) {
            if (required.contains(column)) {
                projection.keepInputsOf(column(column));
            }
        }
        return projection;
    }

    /** Drops every physical column that these logical ones do not need. */
    Planned keeping(List<Attribute> logical) {
        return new Planned(projection(logical, new HashSet<>(logical)).build(), columns);
    }

    /** Operators that give exactly these columns, in their own types. */
    PhysicalPlan expanded(List<Attribute> logical) {
        List<NamedExpression> output = new ArrayList<>();
        for (Attribute column : logical) {
            Expression value = column(column);
            output.add(value instanceof Attribute same ? same : new Alias(value, column.name()));
        }
        return Projection.of(output, plan);
    }
}
