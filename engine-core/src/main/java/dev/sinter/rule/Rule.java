package dev.sinter.rule;

import dev.sinter.tree.TreeNode;

/** A rewrite of a tree. It returns the very same tree when it has nothing to do. */
@FunctionalInterface
public interface Rule<T extends TreeNode<T>> {
    T apply(T tree);

    /** The kinds of node of which a tree must hold one for this rule to change it, or 0 if it may change any. */
    default int needs() {
        return 0;
    }

    default String name() {
        return getClass().getSimpleName();
    }
}
