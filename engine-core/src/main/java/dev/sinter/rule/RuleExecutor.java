package dev.sinter.rule;

import dev.sinter.SinterException;
import dev.sinter.context.DeepStack;
import dev.sinter.tree.TreeNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs batches of rules in order. With assertions on, as under test, it fails by name a batch that does not converge,
 * a {@link Once} batch that is not idempotent, a rule that breaks an invariant, and one that is skipped though it would have
 * changed the tree.
 */
public abstract class RuleExecutor<T extends TreeNode<T>> {
    static final boolean CHECKED = RuleExecutor.class.desiredAssertionStatus();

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
        T result = converge(batch, 1, tree);
        if (CHECKED && !converge(batch, 1, result).equals(result)) {
            throw SinterException.internal("batch '" + batch.name() + "' is not idempotent on\n" + result);
        }
        return result;
    }

    /** It stops as soon as each rule has seen the tree as it is, which may be in the middle of a pass. */
    private T converge(Batch<T> batch, int maxIterations, T tree) {
        List<Rule<T>> rules = batch.rules();
        int count = rules.size();
        T current = tree;
        int idle = 0;
        for (int pass = 0; pass < maxIterations; pass++) {
            T before = current;
            for (int i = 0; i < count && idle < count; i++) {
                T next = apply(batch, rules.get(i), current);
                idle = TreeNode.identical(next, current) ? idle + 1 : 0;
                current = next;
            }
            // Two rules may undo each other's work.
            if (idle == count || (pass > 0 && current.equals(before))) {
                return current;
            }
        }
        if (CHECKED && maxIterations > 1) {
            throw SinterException.internal("batch '" + batch.name() + "' does not converge on\n" + current);
        }
        return current;
    }

    private T apply(Batch<T> batch, Rule<T> rule, T tree) {
        if (rule.needs() != 0 && !tree.has(rule.needs())) {
            if (CHECKED) {
                checkSkipped(rule, tree, rule.apply(tree));
            }
            return tree;
        }
        poll();
        T next = rule.apply(tree);
        if (!TreeNode.identical(next, tree)) {
            String violation = CHECKED ? violation(tree, next) : null;
            if (violation != null) {
                throw SinterException.internal(rule.name() + " " + violation + ":\n" + tree + "\nbecame\n" + next);
            }
            changed(batch, rule, tree, next);
        }
        return next;
    }

    static <T extends TreeNode<T>> void checkSkipped(Rule<T> rule, T tree, T rewritten) {
        if (!rewritten.equals(tree)) {
            throw SinterException.internal(
                    rule.name() + " is skipped, but would change\n" + tree + "\nto\n" + rewritten);
        }
    }
}
