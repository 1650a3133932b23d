package dev.sinter.optimizer.cost;

import dev.sinter.expression.Alias;
import dev.sinter.expression.Arithmetic;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Cast;
import dev.sinter.expression.Coalesce;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Domains;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The estimates of the columns at one point in a plan, and so of expressions over them. */
@FunctionalInterface
interface ColumnEstimates {
    ColumnEstimate column(Attribute attribute);

    default ColumnEstimate of(Expression expression) {
        if (expression instanceof Attribute attribute) {
            return column(attribute);
        }
        if (expression instanceof Alias) {
            return of(expression.child(0));
        }
        if (expression instanceof Literal literal) {
            double value = ColumnEstimate.number(literal.value(), literal.type());
            return new ColumnEstimate(1, 1, value, value, literal.isNull() ? 1 : 0, true, new ColumnEstimate.Source(1));
        }
        if (expression.children().isEmpty()) {
            double values = expression.nodeDeterministic() ? 1 : 1e18;
            return ColumnEstimate.unknown(new ColumnEstimate.Source(values));
        }
        if (expression instanceof Cast) {
            ColumnEstimate value = of(expression.child(0));
            boolean sameScale =
                    expression.type().isNumeric() && expression.child(0).type().isNumeric();
            return sameScale ? value : value.withRange(Double.NaN, Double.NaN);
        }
        return derived(expression);
    }

    /** A function has at most as many values as its arguments have together, and as its result's bounds allow. */
    private ColumnEstimate derived(Expression expression) {
        List<ColumnEstimate> arguments = new ArrayList<>();
        List<Domain> domains = new ArrayList<>();
        boolean chooses = expression instanceof CaseWhen || expression instanceof Coalesce;
        double distinct = chooses ? 0 : 1;
        double population = distinct;
        ColumnEstimate widest = null;
        for (int i = 0; i < expression.children().size(); i++) {
            if (expression instanceof CaseWhen
                    && i % 2 == 0
                    && i + 1 < expression.children().size()) {
                continue;
            }
            ColumnEstimate argument = of(expression.child(i));
            arguments.add(argument);
            domains.add(domain(argument, expression.child(i).type()));
            distinct = chooses ? distinct + argument.distinct() : distinct * argument.distinct();
            population = chooses ? population + argument.population() : population * argument.population();
            widest = widest == null || argument.distinct() > widest.distinct() ? argument : widest;
        }
        ColumnEstimate result = Objects.requireNonNull(widest).withRange(Double.NaN, Double.NaN);
        Domain bounds = Domain.ANY;
        if (expression instanceof Call call) {
            bounds = call.function().bounds(domains, call.type());
        } else if (expression instanceof Arithmetic) {
            bounds = Domains.exact(expression, domains);
        }
        double limit = expression.type() == AtomicType.BOOLEAN ? 2 : 1e18;
        if (bounds.isBounded() && !bounds.withNullable(true).equals(Domain.of(expression.type()))) {
            double unit = Math.pow(10, Domains.scaleOf(expression.type()));
            result = result.withRange(bounds.min() / unit, bounds.max() / unit);
            limit = Math.min(limit, (double) bounds.max() - (double) bounds.min() + 1);
        } else if (expression instanceof Call
                && arguments.size() > 1
                && expression.type().layout() == Layout.BYTES) {
            // Most such functions take a part of a string, and parts repeat by a factor that statistics do not tell.
            result = new ColumnEstimate(1, 1, Double.NaN, Double.NaN, result.nulls(), false, result.source());
        }
        return result.withCounts(Math.min(distinct, limit), Math.min(population, limit));
    }

    private static Domain domain(ColumnEstimate column, DataType type) {
        if (!column.hasRange() || type.isFloating()) {
            return Domain.of(type);
        }
        double unit = Math.pow(10, Domains.scaleOf(type));
        return new Domain(Math.round(column.min() * unit), Math.round(column.max() * unit), true);
    }
}
