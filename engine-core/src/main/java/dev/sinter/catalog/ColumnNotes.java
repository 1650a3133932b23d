package dev.sinter.catalog;

import dev.sinter.plan.LogicalPlan;
import dev.sinter.text.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The comments and defaults of columns. A <em>path</em> is a column's name, and then those of the fields within it. It
 * enters an array by {@code element}, and a map by {@code key} or {@code value}. The keys here are in lower case.
 *
 * @param defaults for each column that has one, an expression as SQL
 */
public record ColumnNotes(Map<List<String>, String> comments, Map<String, String> defaults) {
    public static final ColumnNotes NONE = new ColumnNotes(Map.of(), Map.of());

    public ColumnNotes {
        comments = Map.copyOf(comments);
        defaults = Map.copyOf(defaults);
    }

    /** A path as a key of {@link #comments}. */
    public static List<String> key(List<String> path) {
        return path.stream().map(Names::key).toList();
    }

    public @Nullable String comment(List<String> path) {
        return comments.isEmpty() ? null : comments.get(key(path));
    }

    public @Nullable String defaultOf(String column) {
        return defaults.get(Names.key(column));
    }

    /** These notes with a comment, or with null without it. */
    public ColumnNotes withComment(List<String> path, @Nullable String comment) {
        Map<List<String>, String> all = new HashMap<>(comments);
        all.compute(key(path), (key, old) -> comment);
        return new ColumnNotes(all, defaults);
    }

    /** These notes with a default, or with null without it. */
    public ColumnNotes withDefault(String column, @Nullable String sql) {
        Map<String, String> all = new HashMap<>(defaults);
        all.compute(Names.key(column), (key, old) -> sql);
        return new ColumnNotes(comments, all);
    }

    /** These notes and others, which go first where both speak of one column. */
    public ColumnNotes and(ColumnNotes others) {
        Map<List<String>, String> allComments = new HashMap<>(comments);
        allComments.putAll(others.comments);
        Map<String, String> allDefaults = new HashMap<>(defaults);
        allDefaults.putAll(others.defaults);
        return new ColumnNotes(allComments, allDefaults);
    }

    /** The comments on a path and on all within it, as those of another path. */
    public ColumnNotes commentsAs(List<String> path, List<String> other) {
        List<String> prefix = key(path);
        Map<List<String>, String> moved = new HashMap<>();
        comments.forEach((key, comment) -> {
            if (begins(key, prefix)) {
                moved.put(LogicalPlan.concat(key(other), key.subList(prefix.size(), key.size())), comment);
            }
        });
        return new ColumnNotes(moved, Map.of());
    }

    /** These notes without any on a path or within it. */
    public ColumnNotes without(List<String> path) {
        List<String> prefix = key(path);
        Map<List<String>, String> kept = new HashMap<>(comments);
        kept.keySet().removeIf(key -> begins(key, prefix));
        ColumnNotes rest = new ColumnNotes(kept, defaults);
        return path.size() == 1 ? rest.withDefault(path.get(0), null) : rest;
    }

    private static boolean begins(List<String> path, List<String> prefix) {
        return path.size() >= prefix.size() && path.subList(0, prefix.size()).equals(prefix);
    }
}
