package dev.sinter.printer;

import dev.sinter.SinterException;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.SortOrder;
import dev.sinter.plan.Aggregate;
import dev.sinter.plan.Filter;
import dev.sinter.plan.Generate;
import dev.sinter.plan.Hinted;
import dev.sinter.plan.Join;
import dev.sinter.plan.LateralJoin;
import dev.sinter.plan.Limit;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.PreviousRound;
import dev.sinter.plan.Project;
import dev.sinter.plan.Recursion;
import dev.sinter.plan.Shared;
import dev.sinter.plan.Sort;
import dev.sinter.plan.Union;
import dev.sinter.plan.Window;
import dev.sinter.printer.QueryBlock.Kind;
import dev.sinter.printer.QueryBlock.Stage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the operators of one query or subquery into blocks, from the leaves up. */
final class PlanPrinter {
    /** Deeper queries move to the WITH clause, where no parser has to recurse into them. */
    private static final int DEEPEST_NESTING = 4;

    /** Spark decorrelates a nested query more readily than a CTE, so one that reads outer rows moves later. */
    private static final int DEEPEST_CORRELATED_NESTING = 32;

    /** The recursion whose step is being printed, and the name by which that reads it. */
    private record Step(long recursion, String name) {}

    private final Statement statement;
    private final @Nullable PlanPrinter enclosing;
    private final @Nullable QueryBlock outer;
    private final @Nullable Step step;
    private final WithClause with;

    /** The printer of a statement's outermost query. */
    PlanPrinter(Statement statement) {
        this(statement, null, null, null);
    }

    private PlanPrinter(
            Statement statement, @Nullable PlanPrinter enclosing, @Nullable QueryBlock outer, @Nullable Step step) {
        this.statement = statement;
        this.enclosing = enclosing;
        this.outer = outer;
        this.step = step;
        this.with = new WithClause(statement);
    }

    Statement statement() {
        return statement;
    }

    /** The printer of a subquery, which may read the columns of a block. */
    PlanPrinter inside(QueryBlock block) {
        return new PlanPrinter(statement, this, block, null);
    }

    /** The printer of a recursion's step. */
    PlanPrinter inside(Recursion recursion, String name) {
        return new PlanPrinter(statement, this, null, new Step(recursion.id(), name));
    }

    /** This printer's whole query, for a reader that goes by position. */
    String query(LogicalPlan plan) {
        return complete(print(plan).query());
    }

    /** This printer's whole query, after the definitions that it has gathered. */
    String complete(String query) {
        return with.before(query);
    }

    /** Puts a plan that reads no outer column in a WITH clause, and gives its name there. */
    String define(LogicalPlan plan) {
        PlanPrinter home = homeOf(plan);
        return home.with.add(home.print(plan).query());
    }

    String nameOf(PreviousRound round) {
        return step != null && step.recursion() == round.id()
                ? step.name()
                : Objects.requireNonNull(enclosing).nameOf(round);
    }

    /** The outermost query whose WITH clause sees all that a plan reads. */
    private PlanPrinter homeOf(LogicalPlan plan) {
        boolean reads = step != null && PreviousRound.isReadBy(plan, step.recursion());
        for (Attribute attribute : plan.outerReferences()) {
            reads |= outer != null && outer.kindOf(attribute) != null;
        }
        return reads || enclosing == null ? this : enclosing.homeOf(plan);
    }

    String outerColumn(Attribute attribute) {
        if (enclosing == null) {
            throw SinterException.internal("No operator gives the column " + attribute);
        }
        return outer != null ? outer.column(attribute) : enclosing.outerColumn(attribute);
    }

    /** A block whose output is the plan's. */
    QueryBlock print(LogicalPlan plan) {
        Spelling.Source source = statement.spelling().relation(plan);
        if (source != null) {
            return LeafPrinter.source(this, source, plan.output());
        }
        LogicalPlan replacement = statement.spelling().replacement(plan);
        if (replacement != null) {
            return print(replacement);
        }
        Object repeated = statement.repeated().identityOf(plan);
        if (repeated != null) {
            return homeOf(plan).with.once(repeated, () -> operator(plan)).read(this, plan.output());
        }
        QueryBlock block = operator(plan);
        if (block.depth() < DEEPEST_NESTING) {
            return block;
        }
        PlanPrinter home = homeOf(plan);
        return home.enclosing == null || block.depth() >= DEEPEST_CORRELATED_NESTING
                ? home.with.define(block).read(this, plan.output())
                : block;
    }

    private QueryBlock operator(LogicalPlan plan) {
        QueryBlock combined = SetOperationPrinter.print(plan, this);
        return (combined != null ? combined : dispatch(DrawnValues.asColumns(plan))).output(plan.output());
    }

    private QueryBlock dispatch(LogicalPlan plan) {
        if (plan instanceof Project project) {
            return project(project);
        } else if (plan instanceof Filter filter) {
            return filter(filter.condition(), print(filter.child()));
        } else if (plan instanceof Sort sort) {
            return sort(sort);
        } else if (plan instanceof Limit limit) {
            return limit(limit);
        } else if (plan instanceof Hinted hinted) {
            return HintPrinter.print(hinted, print(hinted.child()));
        } else if (plan instanceof Join join) {
            return JoinPrinter.print(join, this);
        } else if (plan instanceof LateralJoin join) {
            return JoinPrinter.print(join, this);
        } else if (plan instanceof Union union) {
            return UnionPrinter.print(union, this);
        } else if (plan instanceof Recursion recursion) {
            return UnionPrinter.print(recursion, this);
        } else if (plan instanceof Aggregate aggregate) {
            return AggregatePrinter.print(aggregate, this);
        } else if (plan instanceof Window window) {
            return WindowPrinter.print(window, this);
        } else if (plan instanceof Generate generate) {
            return GeneratePrinter.print(generate, this);
        } else if (plan instanceof Shared shared) {
            return print(shared.child());
        }
        return LeafPrinter.print(plan, this);
    }

    private QueryBlock project(Project project) {
        if (project.role() != Project.Role.PLAIN) {
            throw SinterException.unsupported(
                    "printing a lambda or its objects (" + project.role().title() + ") as SQL");
        }
        QueryBlock block = print(project.child());
        List<Expression> computed = new ArrayList<>();
        Set<Expression> passed = new HashSet<>();
        boolean nests = block.isGlobalAggregate() && !readsAggregate(project);
        for (NamedExpression column : project.columns()) {
            Kind kind = column.unaliased() instanceof Attribute attribute ? block.kindOf(attribute) : null;
            if (kind == null) {
                computed.add(column);
            } else if (!passed.add(column.unaliased()) && kind == Kind.FIXED) {
                nests = true;
            }
        }
        if (nests) {
            block = block.nested();
        } else if (!computed.isEmpty()) {
            block = block.open(Stage.WINDOW, computed);
        }
        block.project(project.columns());
        return block;
    }

    /** A select list that lost its last aggregate function would give a row for each row of the input. */
    private static boolean readsAggregate(Project project) {
        LogicalPlan below = project.child() instanceof Filter filter ? filter.child() : project.child();
        return below instanceof Aggregate && !Collections.disjoint(project.references(), below.outputSet());
    }

    /** The rows of a block that meet a condition. */
    static QueryBlock filter(Expression condition, QueryBlock input) {
        boolean random = !condition.deterministic();
        Stage latest = random ? Stage.FROM : input.stage() == Stage.GROUP_BY ? Stage.GROUP_BY : Stage.WHERE;
        QueryBlock block = input.open(latest, List.of(condition));
        block.filter(block.condition(condition));
        if (random) {
            // Another conjunct might be tested first, and so change which row gets which draw.
            block.advance(Stage.WINDOW);
        }
        return block;
    }

    private QueryBlock sort(Sort sort) {
        QueryBlock block = print(sort.child()).unordered();
        List<NamedExpression> computed = new ArrayList<>();
        List<SortOrder> keys = new ArrayList<>();
        for (SortOrder order : sort.order()) {
            if (order.key() instanceof Attribute attribute && block.kindOf(attribute) != null) {
                keys.add(order);
            } else {
                Alias key = new Alias(order.key(), "key");
                computed.add(key);
                keys.add(order.withKey(key.toAttribute()));
            }
        }
        block = block.open(Stage.WINDOW, computed);
        block.define(computed);
        block.orderBy(keys);
        return block;
    }

    private QueryBlock limit(Limit limit) {
        QueryBlock block = print(limit.child()).open(Stage.WINDOW, List.of());
        String count = "LIMIT " + (limit.count() == Limit.ALL ? "ALL" : limit.count());
        block.limit(limit.offset() == 0 ? count : count + " OFFSET " + limit.offset());
        return block;
    }
}
