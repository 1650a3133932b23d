package dev.sinter;

import dev.sinter.analysis.unresolved.MergeClause.Rows;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A clause of a {@link MergeIntoWriter} that still needs its action, for rows that have a match. */
public final class WhenMatched<T> {
    private final MergeIntoWriter<T> writer;
    private final @Nullable Column condition;

    WhenMatched(MergeIntoWriter<T> writer, @Nullable Column condition) {
        this.writer = writer;
        this.condition = condition;
    }

    /** Sets each column to the source's column of its name. */
    public MergeIntoWriter<T> updateAll() {
        return writer.add(Rows.MATCHED, condition, false, List.of());
    }

    /** Sets some columns, or fields such as {@code address.city}. */
    public MergeIntoWriter<T> update(Map<String, Column> values) {
        return writer.assign(Rows.MATCHED, condition, values);
    }

    public MergeIntoWriter<T> delete() {
        return writer.add(Rows.MATCHED, condition, true, List.of());
    }
}
