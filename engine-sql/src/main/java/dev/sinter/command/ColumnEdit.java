package dev.sinter.command;

import dev.sinter.catalog.ColumnNotes;
import dev.sinter.types.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One change to a column, or to a field within one, which a path names as {@link ColumnNotes} says. */
public sealed interface ColumnEdit {
    List<String> path();

    /** FIRST, or AFTER a column. */
    record Place(@Nullable String after) {}

    /** A new column, whose notes are under its whole path. */
    record Add(
            List<String> path,
            Field field,
            ColumnNotes notes,
            @Nullable Place place) implements ColumnEdit {}

    /** DROP COLUMN. */
    record Remove(List<String> path, boolean ifExists) implements ColumnEdit {}

    /** RENAME COLUMN. */
    record Relabel(List<String> path, String name) implements ColumnEdit {}

    /** Gives a column the type and the length of a field. */
    record Retype(List<String> path, Field model) implements ColumnEdit {}

    /** Moves a column among its neighbours. */
    record Move(List<String> path, Place place) implements ColumnEdit {}

    /** SET or DROP NOT NULL. */
    record SetNullable(List<String> path, boolean nullable) implements ColumnEdit {}

    /** Sets a comment, or with null removes it. */
    record SetComment(List<String> path, @Nullable String comment) implements ColumnEdit {}

    /** Sets a default, or with null removes it. */
    record SetDefault(List<String> path, @Nullable String sql) implements ColumnEdit {}
}
