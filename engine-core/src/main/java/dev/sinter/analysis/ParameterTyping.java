package dev.sinter.analysis;

import dev.sinter.analysis.unresolved.BoundParameter;
import dev.sinter.analysis.unresolved.Expecting;
import dev.sinter.analysis.unresolved.InlineTable;
import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.SetOperation;
import dev.sinter.analysis.unresolved.Star;
import dev.sinter.analysis.unresolved.SubqueryAlias;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.analysis.unresolved.UnresolvedFilter;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.analysis.unresolved.UnresolvedLimit;
import dev.sinter.analysis.unresolved.UnresolvedSort;
import dev.sinter.analysis.unresolved.With;
import dev.sinter.context.DeepStack;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Expression;
import dev.sinter.expression.OpenParameter;
import dev.sinter.expression.ParameterUse;
import dev.sinter.expression.ParameterUse.Clock;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.tree.TreeNode;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Tells each {@link OpenParameter} its use before it is resolved. Types flow down, from an INSERT's columns, from a cast,
 * and from the other operands of a test or a function. The nearest wins, since it is applied last.
 *
 * <pre>{@code
 * n < ? - INTERVAL 1 DAY     resolves n first; if that is a timestamp_ntz, the parameter is a wall-clock time
 * (n, id) > (?, ?)           gives each parameter the type of its field
 * }</pre>
 */
public final class ParameterTyping {
    private ParameterTyping() {}

    /** An unresolved query whose columns will be stored in columns of these types. */
    public static LogicalPlan expecting(LogicalPlan query, List<DataType> types) {
        LogicalPlan typed = meeting(query, types);
        return typed.resolved() || typed instanceof InlineTable ? typed : new Expecting(typed, types);
    }

    /** An unresolved query whose columns will meet columns of these types. */
    static LogicalPlan meeting(LogicalPlan query, List<DataType> types) {
        if (query.resolved()) {
            return query;
        } else if (query.needsDeepStack()) {
            return DeepStack.call(() -> meeting(query, types));
        } else if (query instanceof InlineTable values) {
            List<List<Expression>> rows = TreeNode.map(values.rows(), row -> expecting(row, types));
            return TreeNode.same(rows, values.rows()) ? query : new InlineTable(rows).at(query.origin());
        } else if (query instanceof Select select && !select.items().equals(List.of(new Star()))) {
            List<Expression> items = expecting(select.items(), types);
            return TreeNode.same(items, select.items())
                    ? query
                    : new Select(items, select.clauses(), select.child(0)).at(query.origin());
        } else if (query instanceof With with) {
            return with.withChildren(LogicalPlan.concat(with.definitions(), List.of(meeting(with.body(), types))));
        }
        boolean passesColumnsOn = query instanceof Select
                || query instanceof SetOperation
                || query instanceof SubqueryAlias
                || query instanceof UnresolvedFilter
                || query instanceof UnresolvedSort
                || query instanceof UnresolvedLimit;
        return passesColumnsOn ? query.mapChildren(input -> meeting(input, types)) : query;
    }

    /** A row of unresolved values. A star stands for any number of them, so those after it count from the end. */
    static List<Expression> expecting(List<Expression> row, List<DataType> types) {
        if (!anyOpen(row)) {
            return row;
        }
        List<Expression> typed = new ArrayList<>(row);
        int first = 0;
        for (; first < Math.min(row.size(), types.size()) && !(row.get(first) instanceof Star); first++) {
            typed.set(first, expecting(row.get(first), types.get(first)));
        }
        for (int i = row.size() - 1, j = types.size() - 1; i > first && j >= 0 && !(row.get(i) instanceof Star); ) {
            typed.set(i, expecting(row.get(i--), types.get(j--)));
        }
        return typed;
    }

    static Expression expecting(Expression written, DataType type) {
        if (!written.holdsOpenParameter() || type == AtomicType.NULL) {
            return written;
        } else if (written instanceof BoundParameter || written instanceof Alias) {
            return written.mapChildren(value -> expecting(value, type));
        } else if (written instanceof OpenParameter parameter) {
            return parameter.usedAs(parameter.use().meeting(type));
        } else if (type instanceof StructType && written instanceof UnresolvedFunction call && buildsStruct(call)) {
            List<DataType> types = new ArrayList<>();
            for (DataType field : type.children()) {
                types.addAll(call.name().equals("struct") ? List.of(field) : List.of(AtomicType.NULL, field));
            }
            return call.withChildren(expecting(call.children(), types));
        }
        return beside(written, Clock.of(List.of(type)));
    }

    /** Its arguments have nothing to do with each other. */
    static boolean buildsStruct(UnresolvedFunction call) {
        return call.name().equals("struct") || call.name().equals("named_struct");
    }

    private static boolean anyOpen(List<Expression> written) {
        for (Expression each : written) {
            if (each.holdsOpenParameter()) {
                return true;
            }
        }
        return false;
    }

    /**
     * Resolves operands that are computed together, a star to any number of values. Those with open parameters come last,
     * and learn from the others.
     *
     * @param compared whether the first operand is compared with each of the others
     */
    static List<List<Expression>> resolveTogether(List<Expression> written, boolean compared, Scope scope) {
        List<List<Expression>> resolved = new ArrayList<>(Collections.nCopies(written.size(), List.of()));
        List<Expression> known = new ArrayList<>();
        for (Openness turn : Openness.values()) {
            Clock clock = anyOpen(written) ? clockAmong(known, compared) : Clock.NONE;
            DataType other = compared && !known.isEmpty() ? known.get(0).type() : null;
            for (int i = 0; i < written.size(); i++) {
                Expression operand = written.get(i);
                if (Openness.of(operand) == turn) {
                    operand = beside(operand, clock);
                    operand = other == null ? operand : expecting(operand, other);
                    resolved.set(i, ExpressionResolver.resolveWithStars(List.of(operand), scope));
                    known.addAll(resolved.get(i));
                }
            }
        }
        return resolved;
    }

    /** How much an operand's type depends on open parameters: {@code n}, {@code coalesce(?, n)}, {@code ?}. */
    private enum Openness {
        NONE,
        PARTLY,
        WHOLLY;

        static Openness of(Expression written) {
            if (!written.holdsOpenParameter()) {
                return NONE;
            }
            return written.exists(node -> node instanceof UnresolvedAttribute || node instanceof SubqueryExpression)
                    ? PARTLY
                    : WHOLLY;
        }
    }

    /** A test among the operands, as in a CASE, is no part of their values. */
    private static Expression beside(Expression written, Clock clock) {
        if (clock == Clock.NONE || !written.holdsOpenParameter() || ParameterResolver.compares(written)) {
            return written;
        }
        return written instanceof OpenParameter parameter
                ? parameter.usedAs(new ParameterUse(parameter.use().type(), clock))
                : written.mapChildren(child -> beside(child, clock));
    }

    /** In {@code year(n) = year(?)} no operand is a time, so what they are computed from counts. */
    private static Clock clockAmong(List<Expression> operands, boolean compared) {
        Clock clock = Clock.of(Expression.typesOf(operands));
        if (clock != Clock.NONE || !compared) {
            return clock;
        }
        List<DataType> sources = new ArrayList<>();
        for (Expression operand : operands) {
            sources.addAll(Expression.typesOf(List.copyOf(operand.references())));
        }
        return Clock.of(sources);
    }
}
