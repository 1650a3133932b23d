package dev.sinter.expression;

import dev.sinter.tree.TreeNode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** One key of an ORDER BY. */
public record SortOrder(Expression key, boolean ascending, boolean nullsFirst) {
    /** With Spark's default, which counts NULL as the least value. */
    public SortOrder(Expression key, boolean ascending) {
        this(key, ascending, ascending);
    }

    public SortOrder withKey(Expression newKey) {
        return TreeNode.identical(newKey, key) ? this : new SortOrder(newKey, ascending, nullsFirst);
    }

    /** Maps the keys, and returns the list itself if none changed. */
    public static List<SortOrder> mapKeys(List<SortOrder> orders, UnaryOperator<Expression> function) {
        return TreeNode.map(orders, order -> order.withKey(function.apply(order.key())));
    }

    public static List<Expression> keysOf(List<SortOrder> orders) {
        List<Expression> keys = new ArrayList<>(orders.size());
        for (SortOrder order : orders) {
            keys.add(order.key());
        }
        return keys;
    }

    /** The words that follow the key in SQL. */
    public String direction() {
        return (ascending ? "ASC" : "DESC") + (nullsFirst ? " NULLS FIRST" : " NULLS LAST");
    }

    @Override
    public String toString() {
        return key + " " + direction();
    }
}
