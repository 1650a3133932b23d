package dev.sinter.plan;

import dev.sinter.context.DeepStack;
import dev.sinter.context.TreeLimits;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.expression.SubqueryExpression;
import dev.sinter.rule.NodeKinds;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A logical operator. Two are equal when they have the same class, {@link #properties()} and children. */
public abstract class LogicalPlan extends QueryPlan<LogicalPlan> {
    private @Nullable List<Attribute> output;
    private @Nullable Set<Attribute> outputSet;
    private @Nullable Set<Attribute> outerReferences;
    private @Nullable Facts facts;
    private @Nullable Boolean resolved;
    private @Nullable Boolean deterministic;
    private @Nullable Extent extent;
    private int hash;

    /** The measures of a plan with its expressions, which a constructor cannot see yet. */
    private record Extent(int depth, int size, int operators, int kinds) {}

    protected LogicalPlan(List<? extends LogicalPlan> children) {
        super(children);
    }

    @Override
    public final int depth() {
        return extent().depth();
    }

    @Override
    public final int size() {
        return extent().size();
    }

    /** The number of operators, with those of subqueries. */
    public final int operators() {
        return extent().operators();
    }

    /** Whether any operator in this tree has a subquery. */
    public final boolean hasSubquery() {
        return has(NodeKinds.SUBQUERY);
    }

    @Override
    public final int kinds() {
        return extent().kinds();
    }

    /** It does not recurse: the children were measured when this node was built. */
    private Extent extent() {
        Extent known = extent;
        if (known == null) {
            int depth = super.depth();
            long size = super.size();
            long operators = 1;
            int kinds = super.kinds();
            List<LogicalPlan> inputs = children();
            for (int i = inputs.size() - 1; i >= 0; i--) {
                operators += inputs.get(i).operators();
            }
            List<Expression> expressions = expressions();
            for (int i = expressions.size() - 1; i >= 0; i--) {
                Expression expression = expressions.get(i);
                depth = Math.max(depth, expression.depth() + 1);
                size += expression.size();
                operators += expression.operators();
                kinds |= expression.kinds();
            }
            TreeLimits.checkCount(operators, TreeLimits.MAX_OPERATORS, "The query", "operators");
            TreeLimits.checkCount(size, TreeLimits.MAX_PLAN_NODES, "The query", "nodes");
            known = new Extent(depth, (int) size, (int) operators, kinds);
            extent = known;
        }
        return known;
    }

    /** Whether every expression in this tree is deterministic, in subqueries too. */
    public final boolean deterministic() {
        if (deterministic == null) {
            if (needsDeepStack()) {
                return DeepStack.call(this::deterministic);
            }
            boolean all = true;
            for (LogicalPlan child : children()) {
                all = all && child.deterministic();
            }
            for (Expression expression : expressions()) {
                all = all && expression.deterministic();
            }
            for (SubqueryExpression subquery : subqueries()) {
                all = all && subquery.plan().deterministic();
            }
            deterministic = all;
        }
        return deterministic;
    }

    protected abstract List<Attribute> computeOutput();

    /** Everything but its children that tells this node from others of its class. */
    protected abstract List<?> properties();

    protected Facts computeFacts() {
        return Facts.NONE;
    }

    /** Whether the analyzer has nothing left to do to this node itself, its expressions aside. */
    protected boolean nodeResolved() {
        return true;
    }

    /** A node like this one with each of its expressions mapped. It may be this one, if none changed. */
    protected LogicalPlan rebuildExpressions(UnaryOperator<Expression> function) {
        return this;
    }

    /** A proven bound on the number of rows, or {@code Long.MAX_VALUE}. */
    public long maxRows() {
        return Long.MAX_VALUE;
    }

    @Override
    public List<Expression> expressions() {
        return List.of();
    }

    @Override
    public final List<Attribute> output() {
        if (output == null) {
            List<Attribute> columns =
                    needsDeepStack() && !(this instanceof Project) && anyChild(child -> child.output == null)
                            ? DeepStack.call(this::computeOutput)
                            : computeOutput();
            TreeLimits.checkColumns(columns.size());
            output = List.copyOf(columns);
        }
        return output;
    }

    public final Set<Attribute> outputSet() {
        if (outputSet == null) {
            // Filters, sorts and limits pass their input's very list on.
            Set<Attribute> below =
                    children().size() == 1 && identical(output(), child(0).output) ? child(0).outputSet : null;
            outputSet = below != null ? below : Collections.unmodifiableSet(new HashSet<>(output()));
        }
        return outputSet;
    }

    /** What is proven about the output. Once tables are pinned, it holds for their snapshots only. */
    public final Facts facts() {
        if (facts == null) {
            if (needsDeepStack()) {
                return DeepStack.call(this::facts);
            }
            facts = computeFacts();
        }
        return facts;
    }

    public final boolean resolved() {
        if (resolved == null) {
            if (needsDeepStack() && anyChild(child -> child.resolved == null)) {
                return DeepStack.call(this::resolved);
            }
            boolean all = true;
            for (LogicalPlan child : children()) {
                all = all && child.resolved();
            }
            for (Expression expression : expressions()) {
                all = all && expression.resolved();
            }
            resolved = all && nodeResolved();
        }
        return resolved;
    }

    /** A step in a chain of DataFrames finds what it needs in its children, so it need not move to another thread. */
    private boolean anyChild(Predicate<LogicalPlan> test) {
        for (LogicalPlan child : children()) {
            if (test.test(child)) {
                return true;
            }
        }
        return false;
    }

    /** The attributes that this operator's own expressions read. */
    public final Set<Attribute> references() {
        Set<Attribute> found = new LinkedHashSet<>();
        for (Expression expression : expressions()) {
            expression.addReferences(found);
        }
        return found;
    }

    /** The attributes that operators in this resolved tree read but do not get from their children. */
    public final Set<Attribute> outerReferences() {
        if (outerReferences == null) {
            if (needsDeepStack()) {
                return DeepStack.call(this::outerReferences);
            }
            Set<Attribute> found = references();
            for (LogicalPlan child : children()) {
                found.addAll(child.outerReferences());
            }
            for (LogicalPlan child : children()) {
                if (!found.isEmpty()) {
                    found.removeAll(child.outputSet());
                }
            }
            if (this instanceof Generate generate) {
                generate.generated().all().forEach(found::remove);
            }
            outerReferences = Collections.unmodifiableSet(found);
        }
        return outerReferences;
    }

    /** Maps this operator's own top-level expressions; the very same node if none changed. */
    public final LogicalPlan mapExpressions(UnaryOperator<Expression> function) {
        LogicalPlan mapped = rebuildExpressions(function);
        return identical(mapped, this) || same(expressions(), mapped.expressions()) ? this : mapped.at(origin());
    }

    /** Applies a rule, children first, to every node of this operator's own expressions. */
    public final LogicalPlan transformExpressionsUp(UnaryOperator<Expression> rule) {
        return mapExpressions(expression -> expression.transformUp(rule));
    }

    /** As {@link #transformExpressionsUp(UnaryOperator)}, passing over what holds none of some {@link NodeKinds}. */
    public final LogicalPlan transformExpressionsUp(int anyOf, UnaryOperator<Expression> rule) {
        return has(anyOf) ? mapExpressions(expression -> expression.transformUp(anyOf, rule)) : this;
    }

    /** Applies a rule, parents first, to every node of this operator's own expressions. */
    public final LogicalPlan transformExpressionsDown(UnaryOperator<Expression> rule) {
        return mapExpressions(expression -> expression.transformDown(rule));
    }

    /** Applies a rule, children first, to the expressions of every operator. It does not enter subqueries. */
    public final LogicalPlan transformAllExpressions(UnaryOperator<Expression> rule) {
        return transformUp(node -> node.transformExpressionsUp(rule));
    }

    /** The subqueries in this operator's own expressions. */
    public final List<SubqueryExpression> subqueries() {
        if (!hasSubquery()) {
            return List.of();
        }
        List<SubqueryExpression> found = new ArrayList<>();
        for (Expression expression : expressions()) {
            if (expression.operators() > 0) {
                found.addAll(expression.collect(SubqueryExpression.class));
            }
        }
        return found;
    }

    @Override
    protected List<? extends QueryPlan<?>> printedChildren() {
        List<LogicalPlan> below = new ArrayList<>();
        for (SubqueryExpression subquery : subqueries()) {
            below.add(subquery.plan());
        }
        below.addAll(children());
        return below;
    }

    @Override
    protected final boolean inheritsOrigin() {
        return false;
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof LogicalPlan that
                        && getClass() == that.getClass()
                        && hashCode() == that.hashCode()
                        && hasPartsOf(that));
    }

    private boolean hasPartsOf(LogicalPlan that) {
        if (needsDeepStack()) {
            return DeepStack.call(() -> hasPartsOf(that));
        }
        return properties().equals(that.properties()) && children().equals(that.children());
    }

    @Override
    public final int hashCode() {
        if (hash == 0) {
            if (needsDeepStack()) {
                return DeepStack.call(this::hashCode);
            }
            hash = (getClass().getName().hashCode() * 31 + properties().hashCode()) * 31
                    + children().hashCode();
        }
        return hash;
    }

    /** The columns of one list and then those of another. */
    public static <E> List<E> concat(List<? extends E> first, List<? extends E> second) {
        List<E> all = new ArrayList<>(first);
        all.addAll(second);
        return all;
    }
}
