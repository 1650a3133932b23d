package dev.sinter;

import dev.sinter.analysis.unresolved.MergeClause.Rows;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A clause of a {@link MergeIntoWriter} that still needs its action, for the table's rows without a match. */
public final class WhenNotMatchedBySource<T> {
    private final MergeIntoWriter<T> writer;
    private final @Nullable Column condition;

    WhenNotMatchedBySource(MergeIntoWriter<T> writer, @Nullable Column condition) {
        this.writer = writer;
        this.condition = condition;
    }

    /** Sets some columns, or fields such as {@code address.city}. */
    public MergeIntoWriter<T> update(Map<String, Column> values) {
        return writer.assign(Rows.NOT_MATCHED_BY_SOURCE, condition, values);
    }

    public MergeIntoWriter<T> delete() {
        return writer.add(Rows.NOT_MATCHED_BY_SOURCE, condition, true, List.of());
    }
}
