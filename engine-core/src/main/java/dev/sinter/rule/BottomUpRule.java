package dev.sinter.rule;

import dev.sinter.tree.TreeNode;
import java.util.function.UnaryOperator;

/** A rule that rewrites one node at a time, children first, and passes over the subtrees that lack what it needs. */
public abstract class BottomUpRule<T extends TreeNode<T>> implements Rule<T>, UnaryOperator<T> {
    private final int needs;

    /** For a rule that may change any node. */
    protected BottomUpRule() {
        this(0);
    }

    /** See {@link Rule#needs()}. */
    protected BottomUpRule(int needs) {
        this.needs = needs;
    }

    /** What replaces a node whose children have been rewritten, or the very same node. */
    protected abstract T rewrite(T node);

    @Override
    public final int needs() {
        return needs;
    }

    @Override
    public final T apply(T tree) {
        if (needs == 0 || tree.has(needs)) {
            return rewrite(tree.mapChildren(this));
        }
        if (RuleExecutor.CHECKED) {
            RuleExecutor.checkSkipped(this, tree, rewrite(tree.mapChildren(this)));
        }
        return tree;
    }
}
