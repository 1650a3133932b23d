package dev.sinter.rule;

import dev.sinter.tree.TreeNode;

/** A rewrite of a tree. It returns the very same tree when it has nothing to do. */
@FunctionalInterface
public interface Rule<T extends TreeNode<T>> {
    T apply(T tree);

    default String name() {
        return getClass().getSimpleName();
    }
}
