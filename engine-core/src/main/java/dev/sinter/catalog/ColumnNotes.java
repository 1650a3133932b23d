package dev.sinter.catalog;

import dev.sinter.plan.LogicalPlan;
import dev.sinter.text.Names;
import dev.sinter.types.ArrayType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.Metadata;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import java.util.ArrayList;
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

    /** The comments that the fields of a struct have in their metadata, at any depth. */
    public static ColumnNotes of(StructType columns) {
        Map<List<String>, String> comments = new HashMap<>();
        gather(columns, List.of(), comments);
        return new ColumnNotes(comments, Map.of());
    }

    private static void gather(DataType type, List<String> path, Map<List<String>, String> comments) {
        for (int i = 0; i < type.children().size(); i++) {
            List<String> inner = step(path, type, i);
            if (type instanceof StructType struct) {
                struct.apply(i).getComment().ifPresent(comment -> comments.put(inner, comment));
            }
            gather(type.children().get(i), inner, comments);
        }
    }

    /** Columns as a struct whose fields have these comments in their metadata. */
    public StructType describing(Schema columns) {
        StructType plain = StructType.of(columns);
        return comments.isEmpty() ? plain : (StructType) describing(plain, List.of());
    }

    private DataType describing(DataType type, List<String> path) {
        List<DataType> parts = new ArrayList<>(type.children());
        for (int i = 0; i < parts.size(); i++) {
            parts.set(i, describing(parts.get(i), step(path, type, i)));
        }
        if (!(type instanceof StructType struct)) {
            return type instanceof MapType
                    ? new MapType(parts.get(0), parts.get(1))
                    : type instanceof ArrayType ? new ArrayType(parts.get(0)) : type;
        }
        List<Field> fields = new ArrayList<>();
        List<Metadata> metadata = new ArrayList<>();
        for (int i = 0; i < parts.size(); i++) {
            Field field = struct.toSchema().field(i);
            String comment = comments.get(step(path, type, i));
            fields.add(new Field(field.name(), parts.get(i), field.nullable(), field.limit()));
            metadata.add((comment == null ? struct.apply(i) : struct.apply(i).withComment(comment)).metadata());
        }
        return StructType.of(new Schema(fields), metadata);
    }

    /** The key of a part of a nested type that has a key. */
    private static List<String> step(List<String> path, DataType type, int part) {
        String name = type instanceof StructType struct
                ? Names.key(struct.field(part).name())
                : type instanceof MapType ? (part == 0 ? "key" : "value") : "element";
        return LogicalPlan.concat(path, List.of(name));
    }

    private static boolean begins(List<String> path, List<String> prefix) {
        return path.size() >= prefix.size() && path.subList(0, prefix.size()).equals(prefix);
    }
}
