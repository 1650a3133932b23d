package dev.sinter.rule;

import dev.sinter.SinterException;
import dev.sinter.context.DeepStack;
import dev.sinter.tree.TreeNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs batches of rules in order. With assertions on, as under test, it fails by name a batch that does not converge,
 * a {@link Once} batch that is not idempotent, and a rule that breaks an invariant.
 */
public abstract class RuleExecutor<T extends TreeNode<T>> {
    private static final boolean CHECKED = RuleExecutor.class.desiredAssertionStatus();

    /** How often a batch runs. */
    public sealed interface Strategy {}

    /** One pass. */
    public record Once() implements Strategy {}

    /**
     * Passes until the tree stops changing, but no more than the given number. A limit of one is for rules that go by
     * estimates, which may find yet another plan in a second pass.
     */
    public record FixedPoint(int maxIterations) implements Strategy {}

    /** Rules that run together. */
    public record Batch<T extends TreeNode<T>>(String name, Strategy strategy, List<Rule<T>> rules) {}

    protected abstract List<Batch<T>> batches();

    /** The invariant that a rule broke in turning one tree into the other, or null. Called only under test. */
    protected @Nullable String violation(T before, T after) {
        return null;
    }

    /** Runs before each rule, and throws if the work is no longer wanted. */
    protected void poll() {}

    /** Runs after each rule that gave another tree than it got. */
    protected void changed(Batch<T> batch, Rule<T> rule, T before, T after) {}

    public final T execute(T tree) {
        if (tree.isLarge() && !DeepStack.isCurrent()) {
            return DeepStack.call(() -> execute(tree));
        }
        T current = tree;
        for (Batch<T> batch : batches()) {
            current = batch.strategy() instanceof FixedPoint fixedPoint
                    ? converge(batch, fixedPoint.maxIterations(), current)
                    : once(batch, current);
        }
        return current;
    }

    private T once(Batch<T> batch, T tree) {
        T result = pass(batch, tree);
        if (CHECKED && !pass(batch, result).equals(result)) {
            throw SinterException.internal("batch '" + batch.name() + "' is not idempotent on\n" + result);
        }
        return result;
    }

    private T converge(Batch<T> batch, int maxIterations, T tree) {
        T current = tree;
        for (int i = 0; i < maxIterations; i++) {
            T next = pass(batch, current);
            if (next.equals(current)) {
                return next;
            }
            current = next;
        }
        if (CHECKED && maxIterations > 1) {
            throw SinterException.internal("batch '" + batch.name() + "' does not converge on\n" + current);
        }
        return current;
    }

    private T pass(Batch<T> batch, T tree) {
        T current = tree;
        for (Rule<T> rule : batch.rules()) {
            poll();
            T next = rule.apply(current);
            String violation = CHECKED && !TreeNode.identical(next, current) ? violation(current, next) : null;
            if (violation != null) {
                throw SinterException.internal(rule.name() + " " + violation + ":\n" + current + "\nbecame\n" + next);
            }
            if (!TreeNode.identical(next, current)) {
                changed(batch, rule, current, next);
            }
            current = next;
        }
        return current;
    }
}
