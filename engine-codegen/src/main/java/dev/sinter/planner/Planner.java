package dev.sinter.planner;

import dev.sinter.SinterException;
import dev.sinter.context.Settings;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.ScalarSubquery;
import dev.sinter.expression.lambda.Binder;
import dev.sinter.function.random.RandomCall;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.optimizer.cost.Estimator;
import dev.sinter.physical.FilterExec;
import dev.sinter.physical.GenerateExec;
import dev.sinter.physical.Partitioning;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.physical.TableWriteExec;
import dev.sinter.physical.UnionExec;
import dev.sinter.physical.exchange.CoalesceExec;
import dev.sinter.physical.exchange.ExchangeExec;
import dev.sinter.physical.recursion.PreviousRoundExec;
import dev.sinter.physical.recursion.RecursionExec;
import dev.sinter.physical.scan.LocalScanExec;
import dev.sinter.physical.scan.RangeExec;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Generate;
import dev.sinter.plan.Hint;
import dev.sinter.plan.Hinted;
import dev.sinter.plan.Join;
import dev.sinter.plan.Limit;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.PreviousRound;
import dev.sinter.plan.Project;
import dev.sinter.plan.Range;
import dev.sinter.plan.Recursion;
import dev.sinter.plan.Scan;
import dev.sinter.plan.Shared;
import dev.sinter.plan.Sort;
import dev.sinter.plan.TableWrite;
import dev.sinter.plan.Union;
import dev.sinter.plan.Window;
import dev.sinter.query.QueryContext;
import dev.sinter.rule.NodeKinds;
import dev.sinter.runtime.RuntimeFilter;
import dev.sinter.vector.ValueLimits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.function.Function;

/** Plans the physical operators of one query, its scalar subqueries included. */
public final class Planner {
    private final Settings settings;
    private final Function<ScalarSubquery, Expression> subqueryValues;
    private final Map<ScalarSubquery, Expression> knownSubqueries = new HashMap<>();
    private final Estimator estimator = new Estimator();
    private final CollapseCodegenStages collapse = new CollapseCodegenStages();
    private final DictionaryFolding dictionaryFolding;
    private final QueryContext context;
    private final SharedPlans sharedPlans = new SharedPlans(this);
    private final Set<Attribute> groupingColumns = new HashSet<>();
    private final Set<Attribute> scannedKeys = new HashSet<>();
    private int runtimeFilters;
    private boolean needsOneWorker;
    private boolean callsBatches;
    private boolean loopsWithinRows;
    private double broadcastBytes;

    /** {@code subqueryValues} says what to put in the place of a scalar subquery. */
    public Planner(QueryContext context, Function<ScalarSubquery, Expression> subqueryValues) {
        this.context = context;
        this.settings = context.settings();
        this.dictionaryFolding = new DictionaryFolding(context);
        this.subqueryValues = subqueryValues;
    }

    /** Operators whose output has the plan's columns, in order, with their stages marked. */
    public PhysicalPlan plan(LogicalPlan optimized) {
        if (optimized instanceof TableWrite write) {
            return new TableWriteExec(write, plan(write.child()));
        }
        callsBatches |= optimized.has(NodeKinds.BATCH_CALL);
        LogicalPlan extracted = callsBatches ? BatchPlanner.extractCalls(optimized, settings) : optimized;
        PhysicalPlan plan = plan(extracted, optimized.outputSet()).expanded(optimized.output());
        return settings.codegen() == Settings.Codegen.OFF ? plan : collapse.apply(plan);
    }

    /** The rows that the optimizer expects the leaves of a plan to give. */
    public double inputRows(LogicalPlan plan) {
        double rows = plan.children().isEmpty() ? estimator.rows(plan) : 0;
        for (LogicalPlan child : plan.children()) {
            rows += inputRows(child);
        }
        return rows;
    }

    /** Operators that give at least the required columns of a plan. */
    Planned plan(LogicalPlan plan, Set<Attribute> required) {
        Planned planned = planOperator(plan, required);
        DoubleSupplier rows = () -> estimator.rows(plan);
        planned.plan().expect(rows);
        return new Planned(planned.plan(), planned.columns(), rows);
    }

    private Planned planOperator(LogicalPlan plan, Set<Attribute> required) {
        Planned batched = callsBatches ? BatchPlanner.plan(this, plan, required) : null;
        if (batched != null) {
            return batched;
        }
        if (plan instanceof Scan scan) {
            return new ScanPlanner(this, scan).plan(Literal.TRUE, required);
        }
        if (plan instanceof Filter filter) {
            return filter(filter, required);
        }
        if (plan instanceof Project project) {
            return project(project, required);
        }
        if (plan instanceof Join join) {
            return new JoinPlanner(this, join).plan(required);
        }
        if (plan instanceof Aggregate aggregate) {
            for (Expression key : aggregate.keys()) {
                key.addReferences(groupingColumns);
            }
            return new AggregatePlanner(this, aggregate).plan();
        }
        if (plan instanceof Window window) {
            return new WindowPlanner(this, window).plan(Literal.TRUE, required);
        }
        if (plan instanceof Generate generate) {
            return generate(generate, required);
        }
        if (plan instanceof Sort sort) {
            return new SortPlanner(this).sort(sort, required);
        }
        if (plan instanceof Limit limit) {
            return new SortPlanner(this).limit(limit, required);
        }
        if (plan instanceof Union union) {
            return union(union);
        }
        if (plan instanceof Shared shared) {
            return sharedPlans.plan(shared);
        }
        if (plan instanceof Recursion recursion) {
            return Planned.plain(new RecursionExec(recursion, expanded(recursion.left()), expanded(recursion.right())));
        }
        if (plan instanceof PreviousRound round) {
            return Planned.plain(new PreviousRoundExec(round));
        }
        if (plan instanceof Hinted hinted) {
            return hinted.hint().isForJoin() ? plan(hinted.child(), required) : repartition(hinted, required);
        }
        if (plan instanceof LocalRelation local) {
            return Planned.plain(new LocalScanExec(local));
        }
        if (plan instanceof Range range) {
            return Planned.plain(new RangeExec(range));
        }
        throw SinterException.internal("no physical operator for " + plan.describe());
    }

    /** Plans the input of an operator, with the columns that it reads and those that it passes on. */
    Planned planInput(LogicalPlan input, LogicalPlan operator, Set<Attribute> passedOn) {
        Set<Attribute> required = operator.references();
        required.addAll(passedOn);
        return plan(input, required);
    }

    private Planned filter(Filter filter, Set<Attribute> required) {
        if (filter.child() instanceof Scan scan) {
            return new ScanPlanner(this, scan).plan(filter.condition(), required);
        }
        Set<Attribute> read = filter.references();
        read.addAll(required);
        Planned input = filter.child() instanceof Window window
                ? new WindowPlanner(this, window).plan(filter.condition(), read)
                : plan(filter.child(), read);
        return input.over(new FilterExec(lower(filter.condition(), input), input.plan()));
    }

    private Planned project(Project project, Set<Attribute> required) {
        List<NamedExpression> wanted = new ArrayList<>();
        Set<Attribute> read = new HashSet<>();
        for (NamedExpression column : project.columns()) {
            if (required.contains(column.toAttribute()) || project.role() == Project.Role.MAP) {
                wanted.add(column);
                column.addReferences(read);
            }
        }
        Planned input = plan(project.child(), read);
        Projection projection = new Projection(input.plan());
        Map<Attribute, Expression> columns = new HashMap<>();
        for (NamedExpression column : wanted) {
            columns.put(column.toAttribute(), projection.addCompact(lower(column.unaliased(), input), column));
        }
        return new Planned(projection.build(project.role()), columns);
    }

    private Planned generate(Generate generate, Set<Attribute> required) {
        Planned input = planInput(generate.child(), generate, required);
        if (StackPlanner.suits(generate) && !StackPlanner.shouldKeepOrder(this, generate)) {
            return StackPlanner.plan(this, generate, input, required);
        }
        Set<Attribute> passed = new LinkedHashSet<>();
        for (Attribute column : generate.child().output()) {
            if (required.contains(column)) {
                input.column(column).addReferences(passed);
            }
        }
        Map<Attribute, Expression> columns = new HashMap<>(input.columns());
        for (Attribute column : generate.generated().all()) {
            columns.put(column, column);
        }
        PhysicalPlan operator = new GenerateExec(
                lower(generate.collection(), input),
                generate.generated(),
                lower(generate.condition(), input),
                generate.outer(),
                List.copyOf(passed),
                input.plan());
        List<Attribute> kept = new ArrayList<>(generate.output());
        kept.retainAll(required);
        return new Planned(operator, columns).keeping(kept);
    }

    private PhysicalPlan expanded(LogicalPlan input) {
        return plan(input, input.outputSet()).expanded(input.output());
    }

    private Planned repartition(Hinted hinted, Set<Attribute> required) {
        Planned input = planInput(hinted.child(), hinted, required);
        Projection columns = input.projection(hinted.output(), required);
        if (hinted.hint() == Hint.COALESCE) {
            return input.over(new CoalesceExec(hinted.partitions(), columns.build()));
        }
        Set<Attribute> keys = new LinkedHashSet<>();
        for (Expression key : hinted.expressions()) {
            columns.addKey(lower(key, input), new Alias(key, "key")).addReferences(keys);
        }
        int count = hinted.partitions() == 0
                ? PartitionedJoins.partitionsFor(estimator.rows(hinted), settings)
                : Math.min(hinted.partitions(), PartitionedJoins.MAX_PARTITIONS);
        return input.over(new ExchangeExec(
                keys.isEmpty() ? new Partitioning.RoundRobin(count) : Partitioning.Hashed.by(List.copyOf(keys), count),
                columns.build()));
    }

    private Planned union(Union union) {
        List<PhysicalPlan> inputs = new ArrayList<>();
        for (LogicalPlan input : union.children()) {
            inputs.add(expanded(input));
        }
        return Planned.plain(new UnionExec(inputs, union.output()));
    }

    /** A logical expression as one over the physical columns of its input. */
    Expression lower(Expression expression, Planned input) {
        return lower(expression, input.columns(), input.plan().facts(), input.rows());
    }

    /** An expression that is over physical columns already, simplified. */
    Expression simplified(Expression expression, Facts facts) {
        return lower(expression, Map.of(), facts, () -> 0);
    }

    Expression lower(Expression expression, Map<Attribute, Expression> columns, Facts facts, DoubleSupplier rows) {
        return expression.transformUp(node -> {
            if (node instanceof Attribute) {
                return columns.getOrDefault(node, node);
            }
            if (node instanceof ScalarSubquery subquery) {
                return valueOf(subquery);
            }
            loopsWithinRows |= node instanceof Binder binder && binder.form() != Binder.Form.LET;
            if (node instanceof Call call && call.function() instanceof RandomCall draw) {
                needsOneWorker |= draw.ordered();
                return new Call(draw.restarted(), call.children(), call.type());
            }
            return dictionaryFolding.simplify(
                    LateStrings.simplify(CodedStrings.simplify(ProvenRanges.simplify(fold(node), facts)), rows), rows);
        });
    }

    /** A subquery's value may have made a constant of what the optimizer could not fold. */
    private Expression fold(Expression node) {
        if (!settings.foldConstants() || node instanceof Literal) {
            return node;
        }
        for (Expression child : node.children()) {
            if (!(child instanceof Literal)) {
                return node;
            }
        }
        if (!node.foldable()) {
            return node;
        }
        try {
            Literal value = Interpreter.fold(node, context.cancellation());
            return value.value().length + value.value().vector.contentBytes() <= ValueLimits.BATCH_BYTES ? value : node;
        } catch (SinterException failsOnlyIfReached) {
            context.cancellation().check();
            return node;
        }
    }

    private Expression valueOf(ScalarSubquery subquery) {
        Expression value = knownSubqueries.get(subquery);
        if (value == null) {
            value = subqueryValues.apply(subquery);
            knownSubqueries.put(subquery, value);
        }
        return value;
    }

    /** Whether something planned so far numbers its rows or draws from a seed, and so must see them in order. */
    public boolean needsOneWorker() {
        return needsOneWorker;
    }

    /** Whether something planned so far applies a lambda to arrays, so that few rows need not mean little work. */
    public boolean loopsWithinRows() {
        return loopsWithinRows;
    }

    /** Whether an aggregate, of those whose planning has begun, groups by a column. */
    boolean groupsBy(Attribute column) {
        return groupingColumns.contains(column);
    }

    /** Notes that a join is about to read a key of every row that one of its sides gives. */
    void joinsBy(Expression key, LogicalPlan side) {
        if (side instanceof Project || side instanceof Filter) {
            joinsBy(key, side.children().get(0));
        } else if (side instanceof Scan && key instanceof Attribute column) {
            scannedKeys.add(column);
        }
    }

    /** Whether a scan's column goes straight to a join as its key. */
    boolean isScannedKey(Attribute column) {
        return scannedKeys.contains(column);
    }

    QueryContext context() {
        return context;
    }

    Settings settings() {
        return settings;
    }

    Estimator estimator() {
        return estimator;
    }

    /** Counts a build side that will be broadcast. */
    void addBroadcast(double bytes) {
        broadcastBytes += bytes;
    }

    /** The estimated size of all build sides that are broadcast so far. */
    double broadcastBytes() {
        return broadcastBytes;
    }

    RuntimeFilter newRuntimeFilter(boolean mayDistort) {
        return new RuntimeFilter(++runtimeFilters, mayDistort, false);
    }
}
