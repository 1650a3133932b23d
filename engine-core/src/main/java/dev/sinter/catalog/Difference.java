package dev.sinter.catalog;

import dev.sinter.tree.TreeNode;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What one name in the catalog meant before a change, and means after it. Null stands for a name that is free. */
public record Difference<T>(@Nullable T before, @Nullable T after) {
    /** The later meaning, or the earlier if there is none. */
    public T either() {
        return after != null ? after : Objects.requireNonNull(before);
    }

    /** The keys whose values are not the same objects. */
    static <K, T> Map<K, Difference<T>> between(Map<K, T> before, Map<K, T> after) {
        Map<K, Difference<T>> found = new LinkedHashMap<>();
        if (TreeNode.identical(before, after)) {
            return found;
        }
        for (Map.Entry<K, T> old : before.entrySet()) {
            T next = after.get(old.getKey());
            if (!TreeNode.identical(old.getValue(), next)) {
                found.put(old.getKey(), new Difference<>(old.getValue(), next));
            }
        }
        for (Map.Entry<K, T> next : after.entrySet()) {
            if (!before.containsKey(next.getKey())) {
                found.put(next.getKey(), new Difference<>(null, next.getValue()));
            }
        }
        return found;
    }
}
