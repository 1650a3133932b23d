package dev.sinter.catalog;

import dev.sinter.expression.Expression;
import dev.sinter.types.DataType;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function that is written in SQL. Like a view, its body is analyzed afresh in each statement that calls it.
 *
 * @param body the unresolved body, and how the session read SQL when it was made. A scalar function's is a SELECT of one
 *     expression without FROM
 * @param bodyText what follows RETURN. With the signature's texts, it is enough to make the function again
 */
public record Routine(
        EntryName id,
        Signature signature,
        Characteristics characteristics,
        View body,
        String bodyText,
        Instant created) {
    /**
     * What a function takes and gives.
     *
     * @param table whether it gives rows and not a value
     * @param results the columns, or one for a value; none while they have yet to be inferred
     * @param inferred whether the results were not declared. Such columns are found again by name, and others by position
     */
    public record Signature(List<Slot> parameters, boolean table, List<Slot> results, boolean inferred) {}

    /** A parameter or a column of the result. Only a parameter may have a default. */
    public record Slot(
            String name,
            DataType type,
            @Nullable Default defaultValue,
            @Nullable String comment) {}

    /** The unresolved expression that stands in for a missing argument, and its SQL. */
    public record Default(Expression value, String text) {}

    /** What was declared between the signature and the body. A flag is null while it has yet to be inferred. */
    public record Characteristics(
            @Nullable String comment,
            @Nullable Boolean deterministic,
            @Nullable Boolean readsData) {}

    /** A function's name where it stands among those of tables and views, as in {@code area()}. */
    public static EntryName amongViews(EntryName function) {
        return function.sibling(function.name() + "()");
    }

    /** The body as an entry that is in no catalog. */
    public CatalogEntry asView() {
        return CatalogEntry.ofView(amongViews(id), body);
    }

    /** The name that results show, as in {@code spark_catalog.default.area}. */
    public String fullName() {
        return String.join(".", id.parts());
    }
}
