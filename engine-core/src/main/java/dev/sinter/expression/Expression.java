package dev.sinter.expression;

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

    protected Expression(List<? extends Expression> children) {
        super(children);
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

    /** Whether the result depends on nothing but the children's values in the current row. */
    protected boolean nodeFoldable() {
        return nodeDeterministic();
    }

    public final boolean resolved() {
        Boolean known = resolved;
        if (known == null) {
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
        return !exists(node -> !node.nodeDeterministic());
    }

    /** Whether evaluating this on rows that the query as written would not evaluate it on could raise an error. */
    public final boolean canFail() {
        return exists(Expression::nodeCanFail);
    }

    /** Whether this is a constant that can be evaluated while planning. */
    public boolean foldable() {
        if (!nodeFoldable()) {
            return false;
        }
        for (Expression child : children()) {
            if (!child.foldable()) {
                return false;
            }
        }
        return true;
    }

    /** The attributes that this reads from its operator's input, in order of first use. */
    public final Set<Attribute> references() {
        Set<Attribute> found = new LinkedHashSet<>();
        addReferences(found);
        return found;
    }

    /** Adds {@link #references()} to a set. */
    public void addReferences(Set<Attribute> found) {
        for (Expression child : children()) {
            child.addReferences(found);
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
        return render(Expression::sql);
    }

    /** As {@link #sql()}, but with the attributes' ids and quoted strings, for plans. */
    @Override
    public String toString() {
        return render(Expression::toString);
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Expression that
                        && getClass() == that.getClass()
                        && hashCode() == that.hashCode()
                        && properties().equals(that.properties())
                        && children().equals(that.children()));
    }

    @Override
    public final int hashCode() {
        if (hash == 0) {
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
