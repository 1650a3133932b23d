package dev.sinter;

import dev.sinter.analysis.unresolved.MergeClause.Rows;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A clause of a {@link MergeIntoWriter} that still needs its action, for source rows without a match. */
public final class WhenNotMatched<T> {
    private final MergeIntoWriter<T> writer;
    private final @Nullable Column condition;

    WhenNotMatched(MergeIntoWriter<T> writer, @Nullable Column condition) {
        this.writer = writer;
        this.condition = condition;
    }

    /** Takes each column from the source's column of its name. */
    public MergeIntoWriter<T> insertAll() {
        return writer.add(Rows.NOT_MATCHED, condition, false, List.of());
    }

    /** The columns that are left out get their defaults. */
    public MergeIntoWriter<T> insert(Map<String, Column> values) {
        return writer.assign(Rows.NOT_MATCHED, condition, values);
    }
}
