package dev.sinter.source;

import dev.sinter.query.QueryContext;
import dev.sinter.types.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table's rows as one query sees them. */
public interface TableSource {
    Schema schema();

    /** The number of rows: exact if {@link #statistics} are, and otherwise an estimate. */
    long rowCount();

    /** Exact facts about a column, on which proofs may rest; null where the source has none that it can vouch for. */
    @Nullable
    ColumnStatistics statistics(int ordinal);

    /** What a column is expected to hold, for choosing between plans. Nothing may be proven from it. */
    default @Nullable ColumnStatistics estimate(int ordinal) {
        return statistics(ordinal);
    }

    /** The format and place, for plans: {@code csv /data/sales.csv}. */
    String describe();

    /** Splits the rows into morsels. The batches hold the given columns, which may be none, in the given order. */
    BatchSource read(List<Integer> ordinals, QueryContext context);
}
