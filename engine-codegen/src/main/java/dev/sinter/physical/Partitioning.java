package dev.sinter.physical;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.SortOrder;
import java.util.List;

/** How rows are spread over morsels; also, as a requirement, the least that an operator needs. */
public sealed interface Partitioning {
    /** The partitionings that need no keys. */
    enum Plain implements Partitioning {
        /** In no known way. */
        ANY,
        /** All in one morsel. */
        SINGLE
    }

    /** Rows with equal keys are in the same morsel. */
    record Clustered(List<Attribute> keys) implements Partitioning {}

    /** Each morsel's rows sort after those of the morsels before it. */
    record Ranges(List<SortOrder> order) implements Partitioning {}

    /** The requirement that rows with equal keys meet, which for no keys is all rows. */
    static Partitioning clusteredBy(List<Attribute> keys) {
        return keys.isEmpty() ? Plain.SINGLE : new Clustered(keys);
    }

    default boolean satisfies(Partitioning required) {
        if (this == Plain.SINGLE || required == Plain.ANY) {
            return true;
        }
        if (this instanceof Clustered have && required instanceof Clustered need) {
            return need.keys().containsAll(have.keys());
        }
        return this instanceof Ranges have
                && required instanceof Ranges need
                && have.order().equals(need.order());
    }
}
