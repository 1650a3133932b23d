package dev.sinter.parser;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.Pipe;
import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.SetOperation;
import dev.sinter.analysis.unresolved.Star;
import dev.sinter.analysis.unresolved.SubqueryAlias;
import dev.sinter.analysis.unresolved.UnresolvedFilter;
import dev.sinter.analysis.unresolved.UnresolvedSort;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Expression;
import dev.sinter.parser.grammar.SinterParser;
import dev.sinter.parser.grammar.SinterParser.DistributionContext;
import dev.sinter.parser.grammar.SinterParser.NamedContext;
import dev.sinter.parser.grammar.SinterParser.PipeAssignmentContext;
import dev.sinter.parser.grammar.SinterParser.PipeKeysContext;
import dev.sinter.parser.grammar.SinterParser.PipeOperatorContext;
import dev.sinter.parser.grammar.SinterParser.QualifiedNameContext;
import dev.sinter.parser.grammar.SinterParser.SelectItemContext;
import dev.sinter.plan.LogicalPlan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds one operator of a pipe. Most are clauses that a plain query has too, and become the same nodes. */
final class PipeBuilder {
    private final SqlText text;
    private final QueryBuilder queries;
    private final ExpressionBuilder expressions;

    PipeBuilder(SqlText text, QueryBuilder queries) {
        this.text = text;
        this.queries = queries;
        this.expressions = queries.expressions();
    }

    LogicalPlan apply(LogicalPlan input, PipeOperatorContext context) {
        LogicalPlan plan = switch (context.start.getType()) {
            case SinterParser.SELECT -> select(input, context);
            case SinterParser.EXTEND -> new Pipe(Pipe.Kind.EXTEND, List.of(), values(context.selectItem()), input);
            case SinterParser.SET -> set(input, context.pipeAssignment());
            case SinterParser.DROP -> drop(input, context.qualifiedName());
            case SinterParser.AS -> new SubqueryAlias(Identifiers.name(context.word()), List.of(), input);
            case SinterParser.WHERE -> new UnresolvedFilter(expressions.expression(context.where), input);
            case SinterParser.AGGREGATE ->
                new Pipe(Pipe.Kind.AGGREGATE, keys(context.pipeKeys()), values(context.selectItem()), input);
            case SinterParser.UNION -> setOperation(SetOperation.Kind.UNION, input, context);
            case SinterParser.EXCEPT, SinterParser.MINUS -> setOperation(SetOperation.Kind.EXCEPT, input, context);
            case SinterParser.INTERSECT -> setOperation(SetOperation.Kind.INTERSECT, input, context);
            case SinterParser.PIVOT ->
                queries.aliased(
                        new PivotBuilder(text, queries).pivot(input, context.pivot()),
                        context.pivot().tableAlias());
            case SinterParser.UNPIVOT ->
                queries.aliased(
                        new PivotBuilder(text, queries).unpivot(input, context.unpivot()),
                        context.unpivot().tableAlias());
            case SinterParser.TABLESAMPLE -> new SampleBuilder(text, expressions).sample(input, context.sample());
            case SinterParser.LIMIT, SinterParser.OFFSET ->
                queries.limited(input, context.limit, context.offset, context);
            case SinterParser.WINDOW ->
                throw text.unsupported(context, "WINDOW as a pipe operator; write it after the items of SELECT");
            default -> context.join() != null ? queries.join(input, context.join()) : sort(input, context);
        };
        return plan.at(text.origin(context));
    }

    private LogicalPlan select(LogicalPlan input, PipeOperatorContext context) {
        List<Expression> items = new ArrayList<>();
        for (SelectItemContext item : context.selectItem()) {
            items.add(queries.selectItem(item));
        }
        String hints = text.hintsAfter(context.start);
        return new Select(items, hints == null ? input : HintBuilder.over(input, hints, text.origin(context)))
                .distinct(context.quantifier() != null && context.quantifier().DISTINCT() != null)
                .groupBy(
                        context.groupBy() == null
                                ? null
                                : new GroupByBuilder(text, expressions).groupBy(context.groupBy()))
                .windows(context.windowClause() == null ? Map.of() : queries.windows(Map.of(), context.windowClause()));
    }

    private List<Expression> values(List<SelectItemContext> written) {
        List<Expression> values = new ArrayList<>();
        for (SelectItemContext item : written) {
            Expression value = queries.selectItem(item);
            if (value instanceof Star) {
                throw new SinterException("42000", "Of the pipe operators, only SELECT takes a star")
                        .at(text.origin(item));
            }
            values.add(value);
        }
        return values;
    }

    /** Each assignment sees those to its left. */
    private LogicalPlan set(LogicalPlan input, List<PipeAssignmentContext> assignments) {
        LogicalPlan plan = input;
        for (PipeAssignmentContext assignment : assignments) {
            List<String> name = Identifiers.parts(assignment.qualifiedName());
            if (name.size() > 1) {
                throw text.syntaxError(
                        assignment, "Syntax error: SET takes a column's name, without a table or a field");
            }
            Alias value = new Alias(expressions.expression(assignment.expression()), name.get(0));
            plan = new Pipe(Pipe.Kind.SET, List.of(), List.of(value), plan).at(text.origin(assignment));
        }
        return plan;
    }

    private static LogicalPlan drop(LogicalPlan input, List<QualifiedNameContext> written) {
        List<List<String>> names = new ArrayList<>();
        for (QualifiedNameContext name : written) {
            names.add(Identifiers.parts(name));
        }
        return new Pipe(Pipe.Kind.KEEP, List.of(), List.of(new Star(List.of(), names)), input);
    }

    private List<Expression> keys(@Nullable PipeKeysContext context) {
        if (context == null) {
            return List.of();
        }
        boolean plain = context.groupingSets() == null && context.WITH() == null;
        for (SelectItemContext key : context.selectItem()) {
            int first = key.start.getType();
            boolean call = ExpressionBuilder.unwrap(key.expression(), NamedContext.class) != null
                    && !key.start.equals(key.expression().stop);
            plain &= first != SinterParser.ALL
                    && !(call && (first == SinterParser.ROLLUP || first == SinterParser.CUBE));
        }
        if (!plain) {
            throw text.unsupported(
                    context,
                    "ALL, ROLLUP, CUBE or GROUPING SETS in the pipe operator AGGREGATE; write SELECT with GROUP BY");
        }
        return values(context.selectItem());
    }

    private LogicalPlan setOperation(SetOperation.Kind kind, LogicalPlan input, PipeOperatorContext context) {
        boolean all = context.quantifier() != null && context.quantifier().ALL() != null;
        return new SetOperation(kind, all, List.of(input, queries.primary(context.queryPrimary())));
    }

    private LogicalPlan sort(LogicalPlan input, PipeOperatorContext context) {
        if (context.limit != null) {
            throw new SinterException("42000", "A pipe operator has one clause: write |> before LIMIT")
                    .at(text.origin(context));
        }
        // A sort directly above a SELECT would also see the columns that it leaves out.
        LogicalPlan plan =
                input instanceof Select ? new Pipe(Pipe.Kind.KEEP, List.of(), List.of(new Star()), input) : input;
        if (context.orderBy() != null) {
            return new UnresolvedSort(expressions.order(context.orderBy().sortItem()), plan);
        }
        List<DistributionContext> clauses = new ArrayList<>(context.distribution());
        if (clauses.get(0).SORT() != null) {
            Collections.reverse(clauses);
        }
        return queries.distributed(plan, clauses, false);
    }
}
