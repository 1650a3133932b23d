package dev.sinter.analysis;

import dev.sinter.analysis.unresolved.GroupBy;
import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.SetOperation;
import dev.sinter.analysis.unresolved.Star;
import dev.sinter.analysis.unresolved.SubqueryAlias;
import dev.sinter.analysis.unresolved.UnresolvedArithmetic;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.analysis.unresolved.UnresolvedFilter;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.analysis.unresolved.UnresolvedJoin;
import dev.sinter.analysis.unresolved.UnresolvedRelation;
import dev.sinter.analysis.unresolved.UnresolvedSort;
import dev.sinter.analysis.unresolved.With;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Arithmetic;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.ScalarSubquery;
import dev.sinter.expression.SortOrder;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.types.AtomicType;
import java.util.Arrays;
import java.util.List;

/** Builds unresolved plans. Wherever an expression is wanted, a string is a dotted column name and an int a literal. */
final class Queries {
    private Queries() {}

    static Expression of(Object value) {
        if (value instanceof String name) {
            return name.endsWith("*") ? star(name) : new UnresolvedAttribute(parts(name));
        }
        return value instanceof Integer number ? Literal.of(number.intValue()) : (Expression) value;
    }

    static List<Expression> list(Object... values) {
        return Arrays.stream(values).map(Queries::of).toList();
    }

    static Expression text(String value) {
        return Literal.of(value);
    }

    static Expression none() {
        return Literal.nullOf(AtomicType.NULL);
    }

    static Expression star(String pattern, String... except) {
        List<String> parts = parts(pattern);
        return new Star(
                parts.subList(0, parts.size() - 1),
                Arrays.stream(except).map(Queries::parts).toList());
    }

    static Expression as(Object value, String name) {
        return new Alias(of(value), name);
    }

    static Expression call(String name, Object... arguments) {
        return new UnresolvedFunction(name, list(arguments));
    }

    static Expression plus(Object left, Object right) {
        return new UnresolvedArithmetic(Arithmetic.Operator.ADD, of(left), of(right));
    }

    static Expression eq(Object left, Object right) {
        return Comparison.equal(of(left), of(right));
    }

    static Expression scalar(LogicalPlan query) {
        return new ScalarSubquery(query);
    }

    static LogicalPlan table(String name) {
        return new UnresolvedRelation(parts(name));
    }

    static SubqueryAlias alias(LogicalPlan plan, String name, String... columns) {
        return new SubqueryAlias(name, List.of(columns), plan);
    }

    static Select select(LogicalPlan from, Object... items) {
        return new Select(list(items), from);
    }

    static Select select(String table, Object... items) {
        return select(table(table), items);
    }

    static Select row(Object... items) {
        return select(LocalRelation.oneRow(), items);
    }

    static LogicalPlan where(LogicalPlan from, Object condition) {
        return new UnresolvedFilter(of(condition), from);
    }

    static LogicalPlan cross(LogicalPlan left, LogicalPlan right) {
        return new UnresolvedJoin(JoinType.INNER, left, right, Literal.TRUE);
    }

    static GroupBy by(Object... keys) {
        return GroupBy.of(list(keys));
    }

    static List<SortOrder> ascending(Object... keys) {
        return list(keys).stream().map(key -> new SortOrder(key, true)).toList();
    }

    static LogicalPlan orderBy(LogicalPlan query, Object... keys) {
        return new UnresolvedSort(ascending(keys), query);
    }

    static LogicalPlan unionAll(LogicalPlan... inputs) {
        return new SetOperation(SetOperation.Kind.UNION, true, List.of(inputs));
    }

    static LogicalPlan with(SubqueryAlias definition, LogicalPlan body) {
        return new With(List.of(definition), false, body);
    }

    private static List<String> parts(String name) {
        return List.of(name.split("\\.", -1));
    }
}
