package dev.sinter.tree;

import dev.sinter.context.DeepStack;
import dev.sinter.context.TreeLimits;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An immutable tree. A transformation returns the very same node for a subtree that it leaves alone, so {@code ==}
 * tells whether anything changed, and a node that replaces another inherits its place in the SQL text.
 */
public abstract class TreeNode<T extends TreeNode<T>> implements Cloneable {
    private final List<T> children;
    private @Nullable Origin origin;
    private int depth;
    private int size;
    private int kindsBelow;

    protected TreeNode(List<? extends T> children) {
        this.children = List.copyOf(children);
        int deepest = 0;
        long nodes = 1;
        for (int i = this.children.size() - 1; i >= 0; i--) {
            T child = this.children.get(i);
            kindsBelow |= child.kinds();
            deepest = Math.max(deepest, child.depth());
            nodes += child.size();
        }
        depth = deepest + 1;
        size = (int) Math.min(nodes, Integer.MAX_VALUE);
        TreeLimits.checkDepth(depth);
    }

    /** The number of nodes on the longest way down, through the trees that nodes hold as well. */
    public int depth() {
        return depth;
    }

    /** The number of nodes, with those of the trees that nodes hold. A subtree counts each time that it occurs. */
    public int size() {
        return size;
    }

    /** A bit for each kind of node that is in this tree, or in the trees that its nodes hold. */
    public int kinds() {
        return kindsBelow | ownKinds();
    }

    /** Whether this tree holds a node of any of some kinds. */
    public final boolean has(int anyOf) {
        return (kinds() & anyOf) != 0;
    }

    /** The bits that this node itself adds to {@link #kinds()}. */
    protected int ownKinds() {
        return 0;
    }

    /** Whether recursion over this tree belongs on a {@link DeepStack}. */
    public final boolean isDeep() {
        return depth() > TreeLimits.SHALLOW_DEPTH;
    }

    /** Whether this tree is deep, or rewriting could make it so. */
    public final boolean isLarge() {
        return isDeep() || size() > TreeLimits.FEW_NODES;
    }

    /** Whether a recursive method must move to a {@link DeepStack} first. */
    public final boolean needsDeepStack() {
        return depth() > TreeLimits.SHALLOW_DEPTH && !DeepStack.isCurrent();
    }

    /** For a constructor: counts a tree that this node holds besides its children. */
    protected final void holds(TreeNode<?> inner) {
        kindsBelow |= inner.kinds();
        depth = Math.max(depth, inner.depth() + 1);
        size = (int) Math.min((long) size + inner.size(), Integer.MAX_VALUE);
        TreeLimits.checkDepth(depth);
    }

    /** A node like this one over other children, as many as it has now. */
    protected abstract T rebuild(List<T> newChildren);

    /** Hands what is noted about this node on to a new one that takes its place. */
    protected T succeededBy(T rebuilt) {
        return rebuilt.at(origin);
    }

    public final List<T> children() {
        return children;
    }

    public final T child(int index) {
        return children.get(index);
    }

    /** Where this node was written, if it came from SQL. */
    public final @Nullable Origin origin() {
        return origin;
    }

    /** This node as written at a place. A node that already has a place keeps it. */
    public final T at(@Nullable Origin place) {
        if (place == null || origin != null) {
            return self();
        }
        T placed = copy();
        ((TreeNode<?>) placed).origin = place;
        return placed;
    }

    /** An equal node over the same children, on which something can be noted before anybody sees it. */
    @SuppressWarnings("unchecked")
    protected final T copy() {
        try {
            return (T) super.clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    public final T withChildren(List<? extends T> newChildren) {
        return same(children, newChildren) ? self() : succeededBy(rebuild(List.copyOf(newChildren)));
    }

    public final T mapChildren(UnaryOperator<T> function) {
        if (needsDeepStack()) {
            return DeepStack.call(() -> mapChildren(function));
        }
        List<T> mapped = map(children, function);
        return identical(children, mapped) ? self() : succeededBy(rebuild(mapped));
    }

    /** Applies a rule to this node, then to the children of the result. */
    public final T transformDown(UnaryOperator<T> rule) {
        T result = apply(rule, self());
        return result.children().isEmpty() ? result : result.mapChildren(child -> child.transformDown(rule));
    }

    /** Applies a rule to the children, then to this node over the results. */
    public final T transformUp(UnaryOperator<T> rule) {
        return apply(rule, children.isEmpty() ? self() : mapChildren(child -> child.transformUp(rule)));
    }

    /** As {@link #transformUp(UnaryOperator)}, passing over the subtrees that hold none of some kinds. */
    public final T transformUp(int anyOf, UnaryOperator<T> rule) {
        return has(anyOf) ? apply(rule, mapChildren(child -> child.transformUp(anyOf, rule))) : self();
    }

    /** Visits this node, then its descendants. */
    public final void forEach(Consumer<? super T> visitor) {
        if (needsDeepStack()) {
            DeepStack.perform(() -> forEach(visitor));
            return;
        }
        visitor.accept(self());
        for (int i = 0, count = children.size(); i < count; i++) {
            children.get(i).forEach(visitor);
        }
    }

    /** Whether this node or a descendant passes the test. */
    public final boolean exists(Predicate<? super T> test) {
        if (needsDeepStack()) {
            return DeepStack.call(() -> exists(test));
        }
        if (test.test(self())) {
            return true;
        }
        for (int i = 0, count = children.size(); i < count; i++) {
            if (children.get(i).exists(test)) {
                return true;
            }
        }
        return false;
    }

    /** The nodes of a class, parents first. */
    public final <N> List<N> collect(Class<N> kind) {
        List<N> found = new ArrayList<>();
        forEach(node -> {
            if (kind.isInstance(node)) {
                found.add(kind.cast(node));
            }
        });
        return found;
    }

    /** Maps a list, and returns the list itself if no element changed. */
    @SuppressWarnings("ReferenceEquality")
    public static <E> List<E> map(List<E> list, UnaryOperator<E> function) {
        List<E> mapped = null;
        for (int i = 0, count = list.size(); i < count; i++) {
            E before = list.get(i);
            E after = function.apply(before);
            if (before != after) {
                if (mapped == null) {
                    mapped = new ArrayList<>(list);
                }
                mapped.set(i, after);
            }
        }
        return mapped == null ? list : mapped;
    }

    /** Whether two lists hold the very same objects. */
    @SuppressWarnings("ReferenceEquality")
    public static boolean same(List<?> left, List<?> right) {
        int count = left.size();
        if (count != right.size()) {
            return false;
        }
        for (int i = 0; i < count; i++) {
            if (left.get(i) != right.get(i)) {
                return false;
            }
        }
        return true;
    }

    /** Whether two nodes are the same object, which says that a transformation changed nothing. */
    @SuppressWarnings("ReferenceEquality")
    public static boolean identical(@Nullable Object left, @Nullable Object right) {
        return left == right;
    }

    /** Whether a node that replaces another takes over its place in the text. */
    protected boolean inheritsOrigin() {
        return true;
    }

    @SuppressWarnings("unchecked")
    protected final T self() {
        return (T) this;
    }

    private T apply(UnaryOperator<T> rule, T node) {
        T result = rule.apply(node);
        return identical(result, node) || !result.inheritsOrigin() ? result : result.at(node.origin());
    }
}
