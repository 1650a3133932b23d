package dev.sinter.expression;

import dev.sinter.context.DeepStack;
import dev.sinter.context.Dialect;
import dev.sinter.context.TreeLimits;
import dev.sinter.tree.TreeNode;
import dev.sinter.types.DataType;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A scalar expression. Two are equal when they have the same class, {@link #properties()} and children. */
public abstract class Expression extends TreeNode<Expression> {
    private int hash;
    private @Nullable Boolean resolved;
    private @Nullable Boolean deterministic;
    private @Nullable Boolean canFail;
    private @Nullable Boolean foldable;

    /** What was last proven about a deep expression, since rules ask at each of its levels. */
    Facts.@Nullable Proof proof;

    private int operators;
    private boolean open;
    private boolean simplified;
    private @Nullable WrittenCall written;

    protected Expression(List<? extends Expression> children) {
        super(children);
        for (int i = children.size() - 1; i >= 0; i--) {
            Expression child = children.get(i);
            operators += child.operators();
            open |= child.holdsOpenParameter();
        }
        TreeLimits.checkCount(
                super.size(),
                operators == 0 ? TreeLimits.MAX_EXPRESSION_NODES : TreeLimits.MAX_PLAN_NODES,
                "An expression",
                "nodes");
    }

    /** Whether the optimizer has found that it can simplify nothing in here, whatever is known about the input. */
    public final boolean isSimplified() {
        return simplified;
    }

    /** Remembers {@link #isSimplified()}. */
    public final void noteSimplified() {
        simplified = true;
    }

    /** The number of operators in this expression's subqueries. */
    public int operators() {
        return operators;
    }

    /** Whether this holds, outside its subqueries, a parameter whose type analysis has yet to find. */
    public boolean holdsOpenParameter() {
        return open;
    }

    /** How the call was written that this node is the result of, where the tree itself does not tell. */
    public final @Nullable WrittenCall written() {
        return written;
    }

    /**
     * This node as the result of a function or an operator. It stays as it is if it is no more than a constant, a column
     * or one of the arguments.
     */
    public final Expression writtenAs(String name, List<Expression> arguments, Dialect dialect) {
        if (written != null || this instanceof Literal || this instanceof Attribute) {
            return this;
        }
        for (int i = 0; i < arguments.size(); i++) {
            if (identical(arguments.get(i), this)) {
                return this;
            }
        }
        Expression noted = copy();
        noted.written = new WrittenCall(name, arguments, this, dialect);
        return noted;
    }

    @Override
    protected final Expression succeededBy(Expression rebuilt) {
        Expression placed = super.succeededBy(rebuilt);
        if (written == null || placed.written != null || placed.getClass() != getClass()) {
            return placed;
        }
        Expression noted = identical(placed, rebuilt) ? placed.copy() : placed;
        noted.written = written;
        return noted;
    }

    /** Whether another node is this one but for its children. */
    public final boolean isSameOperation(Expression other) {
        return getClass() == other.getClass()
                && children().size() == other.children().size()
                && properties().equals(other.properties());
    }

    /** The result's type. Defined only once the expression is resolved and its operands are coerced. */
    public abstract DataType type();

    /** What, besides its children, tells this node from others of its class. */
    protected List<?> properties() {
        return List.of();
    }

    /** This node in SQL, with each child as {@code show} renders it. */
    protected abstract String render(Function<Expression, String> show);

    /** Whether the analyzer has nothing left to look up in this node itself. */
    protected boolean nodeResolved() {
        return true;
    }

    /** Whether this node gives the same result whenever its children do. */
    public boolean nodeDeterministic() {
        return true;
    }

    /** Whether this node can raise an error on some values of its children. */
    public boolean nodeCanFail() {
        return false;
    }

    /** Whether the result is NULL whenever the child at this index is. */
    public boolean propagatesNull(int index) {
        return false;
    }

    /** Whether this node has a value whatever its children are, and so for a group without rows too. */
    public boolean isNeverNull() {
        return false;
    }

    /** Whether the result depends on nothing but the children's values in the current row. */
    protected boolean nodeFoldable() {
        return nodeDeterministic();
    }

    public final boolean resolved() {
        Boolean known = resolved;
        if (known == null) {
            if (needsDeepStack()) {
                return DeepStack.call(this::resolved);
            }
            boolean all = true;
            for (Expression child : children()) {
                all = all && child.resolved();
            }
            known = all && nodeResolved();
            resolved = known;
        }
        return known;
    }

    public final boolean deterministic() {
        Boolean known = deterministic;
        if (known == null) {
            if (needsDeepStack()) {
                return DeepStack.call(this::deterministic);
            }
            boolean all = true;
            for (Expression child : children()) {
                all = all && child.deterministic();
            }
            known = all && nodeDeterministic();
            deterministic = known;
        }
        return known;
    }

    /** Whether evaluating this on rows that the query as written would not evaluate it on could raise an error. */
    public final boolean canFail() {
        Boolean known = canFail;
        if (known == null) {
            if (needsDeepStack()) {
                return DeepStack.call(this::canFail);
            }
            boolean any = nodeCanFail();
            for (Expression child : children()) {
                any = any || child.canFail();
            }
            known = any;
            canFail = known;
        }
        return known;
    }

    /** Whether this is a constant that can be evaluated while planning. */
    public boolean foldable() {
        Boolean known = foldable;
        if (known == null) {
            if (needsDeepStack()) {
                return DeepStack.call(this::foldable);
            }
            boolean all = nodeFoldable();
            for (Expression child : children()) {
                all = all && child.foldable();
            }
            known = all;
            foldable = known;
        }
        return known;
    }

    /** The attributes that this reads from its operator's input, in order of first use. */
    public final Set<Attribute> references() {
        Set<Attribute> found = new LinkedHashSet<>();
        addReferences(found);
        return found;
    }

    /** Adds {@link #references()} to a set. */
    public void addReferences(Set<Attribute> found) {
        if (needsDeepStack()) {
            DeepStack.perform(() -> addReferences(found));
            return;
        }
        List<Expression> operands = children();
        for (int i = 0, count = operands.size(); i < count; i++) {
            operands.get(i).addReferences(found);
        }
    }

    /** Replaces attributes by expressions. */
    public final Expression substitute(Map<Attribute, ? extends Expression> replacements) {
        if (replacements.isEmpty()) {
            return this;
        }
        return transformUp(node -> {
            Expression replacement = node instanceof Attribute ? replacements.get(node) : null;
            return replacement == null ? node : replacement;
        });
    }

    /** The text that names a result column which has no alias, such as {@code sum(a)} or {@code (a + 1)}. */
    public String sql() {
        if (needsDeepStack()) {
            return DeepStack.call(this::sql);
        }
        return render(Expression::sql);
    }

    /** As {@link #sql()}, but with the attributes' ids and quoted strings, for plans. */
    @Override
    public String toString() {
        if (needsDeepStack()) {
            return DeepStack.call(this::toString);
        }
        return render(Expression::toString);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Expression that
                        && getClass() == that.getClass()
                        && hashCode() == that.hashCode()
                        && hasPartsOf(that));
    }

    private boolean hasPartsOf(Expression that) {
        if (needsDeepStack()) {
            return DeepStack.call(() -> hasPartsOf(that));
        }
        return properties().equals(that.properties()) && children().equals(that.children());
    }

    @Override
    public int hashCode() {
        if (hash == 0) {
            if (needsDeepStack()) {
                return DeepStack.call(this::hashCode);
            }
            hash = (getClass().getName().hashCode() * 31 + properties().hashCode()) * 31
                    + children().hashCode();
        }
        return hash;
    }

    /** Renders expressions with a separator between them. */
    public static String join(List<? extends Expression> list, String separator, Function<Expression, String> show) {
        StringJoiner text = new StringJoiner(separator);
        for (Expression each : list) {
            text.add(show.apply(each));
        }
        return text.toString();
    }

    /** The expressions' types, in order. */
    public static List<DataType> typesOf(List<? extends Expression> list) {
        List<DataType> types = new ArrayList<>(list.size());
        for (Expression each : list) {
            types.add(each.type());
        }
        return types;
    }
}
