package dev.sinter.parser;

import dev.sinter.analysis.unresolved.InlineTable;
import dev.sinter.analysis.unresolved.Lateral;
import dev.sinter.analysis.unresolved.MultiAlias;
import dev.sinter.analysis.unresolved.RecursionLevel;
import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.SetOperation;
import dev.sinter.analysis.unresolved.Star;
import dev.sinter.analysis.unresolved.SubqueryAlias;
import dev.sinter.analysis.unresolved.UnresolvedFilter;
import dev.sinter.analysis.unresolved.UnresolvedJoin;
import dev.sinter.analysis.unresolved.UnresolvedLimit;
import dev.sinter.analysis.unresolved.UnresolvedRelation;
import dev.sinter.analysis.unresolved.UnresolvedSort;
import dev.sinter.analysis.unresolved.WindowDefinition;
import dev.sinter.analysis.unresolved.With;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.SortOrder;
import dev.sinter.parser.grammar.SinterParser;
import dev.sinter.parser.grammar.SinterParser.DistributionContext;
import dev.sinter.parser.grammar.SinterParser.ExpressionContext;
import dev.sinter.parser.grammar.SinterParser.InlineTableContext;
import dev.sinter.parser.grammar.SinterParser.IntersectOperationContext;
import dev.sinter.parser.grammar.SinterParser.IntersectionContext;
import dev.sinter.parser.grammar.SinterParser.JoinContext;
import dev.sinter.parser.grammar.SinterParser.JoinTypeContext;
import dev.sinter.parser.grammar.SinterParser.LateralViewContext;
import dev.sinter.parser.grammar.SinterParser.NamedQueryContext;
import dev.sinter.parser.grammar.SinterParser.NamedWindowContext;
import dev.sinter.parser.grammar.SinterParser.PipeContext;
import dev.sinter.parser.grammar.SinterParser.PivotContext;
import dev.sinter.parser.grammar.SinterParser.QualifiedNameContext;
import dev.sinter.parser.grammar.SinterParser.QuantifierContext;
import dev.sinter.parser.grammar.SinterParser.QueryBodyContext;
import dev.sinter.parser.grammar.SinterParser.QueryContext;
import dev.sinter.parser.grammar.SinterParser.QueryPrimaryContext;
import dev.sinter.parser.grammar.SinterParser.RecursionLevelContext;
import dev.sinter.parser.grammar.SinterParser.RelationContext;
import dev.sinter.parser.grammar.SinterParser.RelationPrimaryContext;
import dev.sinter.parser.grammar.SinterParser.SelectContext;
import dev.sinter.parser.grammar.SinterParser.SelectItemContext;
import dev.sinter.parser.grammar.SinterParser.SetOperationContext;
import dev.sinter.parser.grammar.SinterParser.SortItemContext;
import dev.sinter.parser.grammar.SinterParser.TableAliasContext;
import dev.sinter.parser.grammar.SinterParser.UnpivotContext;
import dev.sinter.parser.grammar.SinterParser.WindowClauseContext;
import dev.sinter.parser.grammar.SinterParser.WithClauseContext;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.text.Names;
import dev.sinter.tree.Origin;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Builds unresolved plans from queries and their FROM clauses. */
final class QueryBuilder {
    private final SqlText text;
    private final ExpressionBuilder expressions;

    QueryBuilder(SqlText text, @Nullable ZoneId zone) {
        this.text = text;
        this.expressions = new ExpressionBuilder(text, zone, this);
    }

    ExpressionBuilder expressions() {
        return expressions;
    }

    LogicalPlan query(QueryContext context) {
        return with(context.withClause(), body(context.queryBody()));
    }

    LogicalPlan body(QueryBodyContext context) {
        LogicalPlan plan = setOperations(intersection(context.intersection()), context.setOperation());
        for (PipeContext pipe : context.pipe()) {
            plan = new PipeBuilder(text, this).apply(plan, pipe.pipeOperator());
            plan = setOperations(intersection(plan, pipe.intersectOperation()), pipe.setOperation());
        }
        if (context.windowClause() != null) {
            if (!(plan instanceof Select select)) {
                throw text.unsupported(context.windowClause(), "a WINDOW clause that follows no single SELECT");
            }
            plan = select.windows(windows(select.clauses().windows(), context.windowClause()))
                    .at(plan.origin());
        }
        if (context.orderBy() != null) {
            plan = new UnresolvedSort(expressions.order(context.orderBy().sortItem()), plan)
                    .at(text.origin(context.orderBy()));
        }
        if (context.distribution(0) != null) {
            plan = distributed(plan, context.distribution(), context.orderBy() != null);
        }
        return limited(plan, context.limit, context.offset, context);
    }

    LogicalPlan limited(
            LogicalPlan input,
            @Nullable ExpressionContext limit,
            @Nullable ExpressionContext offset,
            ParserRuleContext place) {
        if (limit == null && offset == null) {
            return input;
        }
        boolean unlimited =
                limit == null || (limit.start.getType() == SinterParser.ALL && limit.start.equals(limit.stop));
        Expression count = unlimited ? null : expressions.optional(limit);
        return new UnresolvedLimit(count, expressions.optional(offset), input).at(text.origin(place));
    }

    /** The result is one partition, so a sort of all rows keeps what SORT, DISTRIBUTE and CLUSTER BY promise. */
    LogicalPlan distributed(LogicalPlan input, List<DistributionContext> clauses, boolean ordered) {
        DistributionContext first = clauses.get(0);
        boolean paired = clauses.size() == 2
                && first.DISTRIBUTE() != null
                && clauses.get(1).SORT() != null;
        if (ordered || (clauses.size() > 1 && !paired)) {
            throw text.unsupported(first, "this combination of ORDER BY, SORT BY, DISTRIBUTE BY and CLUSTER BY");
        }
        DistributionContext last = clauses.get(clauses.size() - 1);
        List<SortOrder> order = new ArrayList<>(last.SORT() == null ? List.of() : expressions.order(last.sortItem()));
        if (first.SORT() == null) {
            for (SortItemContext item : first.sortItem()) {
                if (item.getChildCount() > 1) {
                    throw text.syntaxError(item, "Syntax error: DISTRIBUTE BY and CLUSTER BY take no direction");
                }
                Expression key = expressions.expression(item.expression());
                // Only to CLUSTER BY is a number a position.
                if (first.CLUSTER() != null || !(key instanceof Literal)) {
                    order.add(new SortOrder(key, true));
                }
            }
        }
        return order.isEmpty() ? input : new UnresolvedSort(order, input).at(text.origin(first));
    }

    private LogicalPlan definition(NamedQueryContext named, boolean recursive) {
        RecursionLevelContext level = named.recursionLevel();
        if (level == null) {
            return query(named.query());
        }
        text.expect(level.max, "MAX");
        text.expect(level.recursion, "RECURSION");
        text.expect(level.level, "LEVEL");
        if (!recursive) {
            throw text.syntaxError(level, "Syntax error: MAX RECURSION LEVEL needs WITH RECURSIVE");
        }
        return new RecursionLevel((int) text.wholeNumber(level.stop, Integer.MAX_VALUE), query(named.query()));
    }

    LogicalPlan with(@Nullable WithClauseContext context, LogicalPlan body) {
        if (context == null) {
            return body;
        }
        List<SubqueryAlias> definitions = new ArrayList<>();
        for (NamedQueryContext named : context.namedQuery()) {
            SubqueryAlias definition = new SubqueryAlias(
                    Identifiers.name(named.name()),
                    Identifiers.columns(named.columnNames()),
                    definition(named, context.RECURSIVE() != null));
            definitions.add((SubqueryAlias) definition.at(text.origin(named.name())));
        }
        return new With(definitions, context.RECURSIVE() != null, body).at(text.origin(context));
    }

    private LogicalPlan setOperations(LogicalPlan first, List<SetOperationContext> operations) {
        SetChain chain = new SetChain(first);
        for (SetOperationContext operation : operations) {
            SetOperation.Kind kind = operation.UNION() != null ? SetOperation.Kind.UNION : SetOperation.Kind.EXCEPT;
            chain.add(kind, operation.quantifier(), intersection(operation.intersection()), text.origin(operation));
        }
        return chain.build();
    }

    private LogicalPlan intersection(IntersectionContext context) {
        return intersection(primary(context.queryPrimary()), context.intersectOperation());
    }

    private LogicalPlan intersection(LogicalPlan first, List<IntersectOperationContext> operations) {
        SetChain chain = new SetChain(first);
        for (IntersectOperationContext operation : operations) {
            LogicalPlan input = primary(operation.queryPrimary());
            chain.add(SetOperation.Kind.INTERSECT, operation.quantifier(), input, text.origin(operation));
        }
        return chain.build();
    }

    LogicalPlan primary(QueryPrimaryContext context) {
        if (context.select() != null) {
            return select(context.select());
        }
        if (context.inlineTable() != null) {
            return inlineTable(context.inlineTable());
        }
        if (context.report != null) {
            return new VersionBuilder(text, expressions).report(context.report);
        }
        return context.query() != null ? query(context.query()) : table(context.qualifiedName());
    }

    private LogicalPlan select(SelectContext context) {
        List<Expression> items = new ArrayList<>();
        for (SelectItemContext item : context.selectItem()) {
            items.add(selectItem(item));
        }
        if (context.SELECT() == null) {
            items.add(new Star());
        }
        LogicalPlan input = from(context.relation(), context.lateralView());
        if (context.where != null) {
            input = new UnresolvedFilter(expressions.expression(context.where), input).at(text.origin(context.where));
        }
        String hints = context.SELECT() == null
                ? null
                : text.hintsAfter(context.SELECT().getSymbol());
        if (hints != null) {
            input = HintBuilder.over(input, hints, text.origin(context));
        }
        Select.Clauses clauses = new Select.Clauses(
                context.quantifier() != null && context.quantifier().DISTINCT() != null,
                context.groupBy() == null ? null : new GroupByBuilder(text, expressions).groupBy(context.groupBy()),
                expressions.optional(context.having),
                expressions.optional(context.qualify),
                context.windowClause() == null ? Map.of() : windows(Map.of(), context.windowClause()));
        return new Select(items, clauses, input).at(text.origin(context));
    }

    Expression selectItem(SelectItemContext item) {
        Expression value = expressions.expression(item.expression());
        if (item.columnNames() != null) {
            return new MultiAlias(value, Identifiers.columns(item.columnNames())).at(text.origin(item));
        }
        if (item.getChildCount() == 1) {
            return value;
        }
        if (value instanceof Star) {
            throw text.syntaxError(item, "Syntax error: * cannot have an alias");
        }
        return new Alias(value, Identifiers.name(item.stop)).at(text.origin(item));
    }

    Map<String, WindowDefinition> windows(Map<String, WindowDefinition> earlier, WindowClauseContext clause) {
        Map<String, WindowDefinition> windows = new LinkedHashMap<>(earlier);
        for (NamedWindowContext named : clause.namedWindow()) {
            String name = Identifiers.name(named.name());
            if (windows.put(name, expressions.window(named.window())) != null) {
                throw text.syntaxError(named, "The window " + Names.quote(name) + " is defined twice");
            }
        }
        return windows;
    }

    LogicalPlan from(List<RelationContext> relations, List<LateralViewContext> views) {
        LogicalPlan input = from(relations);
        for (LateralViewContext view : views) {
            input = new TableFunctionBuilder(text, expressions).lateralView(input, view);
        }
        return input;
    }

    /** As in Spark, a comma binds as tightly as JOIN, so a condition sees every table to its left. */
    private LogicalPlan from(List<RelationContext> relations) {
        LogicalPlan plan = null;
        for (RelationContext relation : relations) {
            LogicalPlan next = relation(relation.relationPrimary());
            plan = plan == null ? next : new UnresolvedJoin(JoinType.INNER, plan, next, Literal.TRUE);
            for (int i = 1; i < relation.getChildCount(); i++) {
                if (relation.getChild(i) instanceof JoinContext join) {
                    plan = join(plan, join).at(text.origin(join));
                } else if (relation.getChild(i) instanceof PivotContext pivot) {
                    plan = aliased(new PivotBuilder(text, this).pivot(plan, pivot), pivot.tableAlias());
                } else if (relation.getChild(i) instanceof UnpivotContext unpivot) {
                    plan = aliased(new PivotBuilder(text, this).unpivot(plan, unpivot), unpivot.tableAlias());
                }
            }
        }
        return plan == null ? LocalRelation.oneRow() : plan;
    }

    LogicalPlan join(LogicalPlan left, JoinContext join) {
        JoinType type = joinType(join.joinType());
        LogicalPlan right = relation(join.relationPrimary());
        if (join.NATURAL() != null) {
            boolean cross = join.joinType() != null && join.joinType().CROSS() != null;
            if (cross || !type.outputsRight() || join.ON() != null || join.USING() != null) {
                throw text.syntaxError(join, "Syntax error: NATURAL takes an inner or outer join, without ON or USING");
            }
            return new UnresolvedJoin(type, left, right, new UnresolvedJoin.Natural());
        }
        if (join.USING() != null) {
            return new UnresolvedJoin(
                    type, left, right, new UnresolvedJoin.Using(Identifiers.columns(join.columnNames())));
        }
        return new UnresolvedJoin(
                type, left, right, join.ON() == null ? Literal.TRUE : expressions.expression(join.expression()));
    }

    private static JoinType joinType(@Nullable JoinTypeContext context) {
        if (context == null) {
            return JoinType.INNER;
        }
        if (context.SEMI() != null || context.ANTI() != null) {
            return context.SEMI() != null ? JoinType.LEFT_SEMI : JoinType.LEFT_ANTI;
        }
        return switch (context.start.getType()) {
            case SinterParser.LEFT -> JoinType.LEFT_OUTER;
            case SinterParser.RIGHT -> JoinType.RIGHT_OUTER;
            case SinterParser.FULL -> JoinType.FULL_OUTER;
            default -> JoinType.INNER;
        };
    }

    LogicalPlan relation(RelationPrimaryContext context) {
        if (context.inlineTable() != null) {
            return inlineTable(context.inlineTable());
        }
        boolean lateral = context.LATERAL() != null && context.tableArguments() == null;
        if (lateral && context.query() == null) {
            throw text.syntaxError(context, "Syntax error: LATERAL takes a subquery or a table function");
        }
        LogicalPlan plan;
        if (context.query() != null) {
            plan = query(context.query());
            if (context.tableAlias() == null) {
                plan = new SubqueryAlias(SubqueryAlias.ANONYMOUS, List.of(), plan);
            }
        } else if (context.relation() != null) {
            plan = from(List.of(context.relation()));
        } else if (context.path != null) {
            plan = new OptionsBuilder(text).file(context.path, context.optionList(), context);
        } else if (context.tableArguments() != null) {
            plan = new TableFunctionBuilder(text, expressions).relation(context);
        } else if (context.optionList() != null) {
            plan = new OptionsBuilder(text).file(context.qualifiedName(), context.optionList());
        } else {
            plan = table(context.qualifiedName());
        }
        if (context.travel != null) {
            plan = new VersionBuilder(text, expressions).asOf(plan, context.travel);
        }
        if (context.sample() != null) {
            plan = new SampleBuilder(text, expressions).sample(plan, context.sample());
        }
        plan = aliased(plan, context.tableAlias());
        return lateral ? new Lateral(plan) : plan;
    }

    private LogicalPlan table(QualifiedNameContext name) {
        return new UnresolvedRelation(Identifiers.parts(name)).at(text.origin(name));
    }

    private LogicalPlan inlineTable(InlineTableContext context) {
        List<List<Expression>> rows = new ArrayList<>();
        for (ExpressionContext row : context.expression()) {
            List<Expression> fields = new ArrayList<>();
            for (Expression field : ExpressionBuilder.unpack(expressions.expression(row))) {
                // Spark names the columns col1, col2 and so on, whatever their values are called.
                fields.add(field instanceof Alias alias ? alias.unaliased() : field);
            }
            rows.add(fields);
        }
        return aliased(new InlineTable(rows).at(text.origin(context)), context.tableAlias());
    }

    LogicalPlan aliased(LogicalPlan plan, @Nullable TableAliasContext alias) {
        if (alias == null) {
            return plan;
        }
        // As in Spark, the name in "AS (columns)" is the keyword itself.
        String name = Identifiers.name(alias.word() != null ? alias.word() : alias);
        return new SubqueryAlias(name, Identifiers.columns(alias.columnNames()), plan).at(text.origin(alias));
    }

    /** Set operations from left to right, in which each run of one operator becomes one node. */
    private static final class SetChain {
        private List<LogicalPlan> inputs = new ArrayList<>();
        private SetOperation.Kind kind = SetOperation.Kind.UNION;
        private boolean all;
        private @Nullable Origin place;

        SetChain(LogicalPlan first) {
            inputs.add(first);
        }

        void add(SetOperation.Kind nextKind, @Nullable QuantifierContext quantifier, LogicalPlan input, Origin at) {
            boolean nextAll = quantifier != null && quantifier.ALL() != null;
            if (inputs.size() == 1 || nextKind != kind || nextAll != all) {
                inputs = new ArrayList<>(List.of(build()));
                kind = nextKind;
                all = nextAll;
                place = at;
            }
            inputs.add(input);
        }

        LogicalPlan build() {
            return inputs.size() == 1 ? inputs.get(0) : new SetOperation(kind, all, inputs).at(place);
        }
    }
}
