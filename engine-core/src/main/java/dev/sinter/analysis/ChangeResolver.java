package dev.sinter.analysis;

import dev.sinter.analysis.unresolved.MergeClause;
import dev.sinter.analysis.unresolved.MergeClause.Rows;
import dev.sinter.analysis.unresolved.UnresolvedChange;
import dev.sinter.coercion.Widening;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.In;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.Not;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Join;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.plan.TableRelation;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Field;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Turns UPDATE, DELETE and MERGE into a query for the rows that change. A MERGE is one join, which keeps the unmatched rows
 * only of a side that has clauses for them. Each row then gets the number of the first clause that applies to it, so that
 * a clause's values are computed for its own rows alone.
 *
 * <pre>
 * Project CASE clause WHEN 1 THEN t.n + s.n WHEN 2 THEN s.n END, ..., id, append
 * +- Project *, CASE WHEN id IS NULL THEN 2 ELSE 1 END AS clause
 *    +- Join RIGHT_OUTER, t.k = s.k
 * </pre>
 */
final class ChangeResolver {
    private static final Literal NO_CLAUSE = Literal.of(0);

    /** A match for which no clause has a true condition. It changes nothing, but must still be its row's only match. */
    private static final Literal IDLE_MATCH = Literal.of(-1);

    private final UnresolvedChange change;
    private final AnalysisContext environment;
    private final List<Attribute> columns = new ArrayList<>();
    private final Attribute id = new Attribute("row_id", AtomicType.LONG);
    private final Relation target;
    private final Assignments assignments;

    private ChangeResolver(UnresolvedChange change, AnalysisContext environment) {
        this.change = change;
        this.environment = environment;
        UnresolvedChange.Target table = change.target();
        for (Field field : table.schema().fields()) {
            columns.add(new Attribute(Attribute.newId(), field.name(), field.type(), table.qualifier(), field.limit()));
        }
        target = Relation.of(
                new TableRelation(table.name(), table.rows(), LogicalPlan.concat(columns, List.of(id))), columns);
        assignments = new Assignments(table, target.columns(), environment);
    }

    static Relation resolve(UnresolvedChange change, AnalysisContext environment) {
        ChangeResolver resolver = new ChangeResolver(change, environment);
        return Relation.of(change.children().isEmpty() ? resolver.filtered() : resolver.merged());
    }

    private LogicalPlan filtered() {
        Scope scope = Scope.of(environment, target.columns());
        LogicalPlan rows = new Filter(condition(change.condition(), scope, "WHERE", "42K09"), target.plan());
        if (change.onlyRemoves()) {
            return new Project(List.of(id), rows);
        }
        return output(assignments.row(change.clauses().get(0), scope, List.of()), id, Literal.TRUE, rows);
    }

    private LogicalPlan merged() {
        Relation source = PlanResolver.resolve(change.child(0), environment);
        List<Attribute> known = new ArrayList<>();
        List<Attribute> hidden = new ArrayList<>(source.columns().hidden());
        for (Attribute column : columns) {
            (Widening.indexOf(change.target().oldColumns().fields(), column.name()) < 0 ? hidden : known).add(column);
        }
        Columns both = new Columns(LogicalPlan.concat(known, source.visible()), hidden);
        Expression on = condition(change.condition(), Scope.of(environment, both), "The ON of a MERGE", "42K0E");
        Map<Rows, Scope> scopes = Map.of(
                Rows.MATCHED, Scope.of(environment, both),
                Rows.NOT_MATCHED, Scope.of(environment, source.columns()),
                Rows.NOT_MATCHED_BY_SOURCE, Scope.of(environment, target.columns()));
        boolean inserts = has(Rows.NOT_MATCHED);
        boolean sweeps = has(Rows.NOT_MATCHED_BY_SOURCE);

        LogicalPlan old = sweeps ? target.plan() : KnownKeys.narrow(target.plan(), source.plan(), on);
        LogicalPlan joined;
        Expression number;
        if (!has(Rows.MATCHED) && !sweeps) {
            joined = new Join(JoinType.LEFT_ANTI, source.plan(), old, on);
            number = firstClause(Rows.NOT_MATCHED, scopes);
        } else if (!has(Rows.MATCHED) && !inserts) {
            joined = new Join(JoinType.LEFT_ANTI, old, source.plan(), on);
            number = firstClause(Rows.NOT_MATCHED_BY_SOURCE, scopes);
        } else if (change.clauses().size() == 1 && change.deletesAllMatches()) {
            return new Project(List.of(id), new Join(JoinType.LEFT_SEMI, old, source.plan(), on));
        } else {
            LogicalPlan right = source.plan();
            List<Expression> cases = new ArrayList<>();
            if (inserts) {
                cases.addAll(List.of(new IsNull(id), firstClause(Rows.NOT_MATCHED, scopes)));
            }
            if (sweeps) {
                Alias present = new Alias(Literal.TRUE, "in_source");
                right = new Project(LogicalPlan.concat(right.output(), List.of(present)), right);
                cases.addAll(
                        List.of(new IsNull(present.toAttribute()), firstClause(Rows.NOT_MATCHED_BY_SOURCE, scopes)));
            }
            JoinType type = inserts
                    ? (sweeps ? JoinType.FULL_OUTER : JoinType.RIGHT_OUTER)
                    : (sweeps ? JoinType.LEFT_OUTER : JoinType.INNER);
            joined = new Join(type, old, right, on);
            number = choice(cases, firstClause(Rows.MATCHED, scopes));
        }

        Alias numbered = new Alias(number, "clause");
        LogicalPlan rows =
                new Project(LogicalPlan.concat(joined.output(), List.of(numbered)), joined.at(change.origin()));
        Attribute clause = numbered.toAttribute();
        if (number.exists(NO_CLAUSE::equals)) {
            rows = new Filter(new Not(Comparison.equal(clause, NO_CLAUSE)), rows);
        }
        return changes(clause, scopes, source.visible(), rows);
    }

    private boolean has(Rows rows) {
        return !change.clauses(rows).isEmpty();
    }

    /** The number, from 1, of the first clause for some rows whose condition is true. */
    private Expression firstClause(Rows rows, Map<Rows, Scope> scopes) {
        List<Expression> cases = new ArrayList<>();
        for (int i = 0; i < change.clauses().size(); i++) {
            MergeClause clause = change.clauses().get(i);
            if (clause.rows() != rows) {
                continue;
            }
            if (clause.condition() == null) {
                return choice(cases, Literal.of(i + 1));
            }
            cases.add(condition(clause.condition(), Objects.requireNonNull(scopes.get(rows)), rows.sql(), "42K0E"));
            cases.add(Literal.of(i + 1));
        }
        return choice(cases, rows == Rows.MATCHED && change.mayRepeatIds() ? IDLE_MATCH : NO_CLAUSE);
    }

    private LogicalPlan changes(Attribute number, Map<Rows, Scope> scopes, List<Attribute> source, LogicalPlan rows) {
        if (change.onlyRemoves() && !change.mayRepeatIds()) {
            return new Project(List.of(id), rows);
        }
        boolean hasTarget = rows.outputSet().contains(id);
        // For each column, its different values with the numbers of the clauses that give them.
        List<Map<Expression, List<Literal>>> cases = new ArrayList<>();
        for (int i = 0; !change.onlyRemoves() && i < columns.size(); i++) {
            cases.add(new LinkedHashMap<>());
        }
        List<Expression> appends = new ArrayList<>();
        for (int i = 0; i < change.clauses().size(); i++) {
            MergeClause clause = change.clauses().get(i);
            Literal own = Literal.of(i + 1);
            appends.addAll(List.of(Comparison.equal(number, own), Literal.of(!clause.deletes())));
            List<Expression> row = clause.deletes()
                    ? List.of()
                    : assignments.row(clause, Objects.requireNonNull(scopes.get(clause.rows())), source);
            for (int column = 0; column < row.size(); column++) {
                // The outer join has filled a new row's columns with NULL already.
                boolean isThere = hasTarget
                        && clause.rows() == Rows.NOT_MATCHED
                        && row.get(column) instanceof Literal literal
                        && literal.isNull();
                cases.get(column)
                        .computeIfAbsent(isThere ? columns.get(column) : row.get(column), value -> new ArrayList<>())
                        .add(own);
            }
        }
        List<Expression> values = new ArrayList<>();
        cases.forEach(column -> values.add(byClause(number, column)));
        Expression removed = hasTarget ? id : Literal.nullOf(AtomicType.LONG);
        return output(values, removed, choice(appends, Literal.nullOf(AtomicType.BOOLEAN)), rows);
    }

    /** A value that needs no computing also serves the rows that are not appended, and so needs no test. */
    private static Expression byClause(Attribute number, Map<Expression, List<Literal>> values) {
        Expression otherwise = Literal.nullOf(values.keySet().iterator().next().type());
        int most = 0;
        for (Map.Entry<Expression, List<Literal>> each : values.entrySet()) {
            if ((each.getKey() instanceof Attribute || each.getKey() instanceof Literal)
                    && each.getValue().size() > most) {
                otherwise = each.getKey();
                most = each.getValue().size();
            }
        }
        values.remove(otherwise);
        List<Expression> cases = new ArrayList<>();
        values.forEach((value, clauses) -> {
            cases.add(clauses.size() == 1 ? Comparison.equal(number, clauses.get(0)) : new In(number, clauses));
            cases.add(value);
        });
        return choice(cases, otherwise);
    }

    private LogicalPlan output(List<Expression> values, Expression removed, Expression appends, LogicalPlan rows) {
        List<NamedExpression> named = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            named.add(new Alias(values.get(i), columns.get(i).name()));
        }
        named.add(new Alias(removed, id.name()));
        named.add(new Alias(appends, "append"));
        return new Project(named, rows);
    }

    private static Expression choice(List<Expression> conditionsAndValues, Expression otherwise) {
        return conditionsAndValues.isEmpty()
                ? otherwise
                : new CaseWhen(LogicalPlan.concat(conditionsAndValues, List.of(otherwise)));
    }

    private static Expression condition(Expression written, Scope scope, String place, String sqlState) {
        Expression condition = ExpressionResolver.resolve(written, scope);
        Placement.requireScalar(condition, place);
        return Conditions.of(condition, place, sqlState);
    }
}
