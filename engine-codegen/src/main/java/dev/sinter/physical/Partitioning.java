package dev.sinter.physical;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.SortOrder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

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

    /**
     * Each morsel is one partition by hash, even if it is empty, so two operators that are hashed alike can be joined
     * morsel by morsel. A key is a set of columns that are equal in every row, such as the two sides of a join's key.
     */
    record Hashed(List<Set<Attribute>> keys, int partitions) implements Partitioning {
        public static Hashed by(List<Attribute> columns, int partitions) {
            List<Set<Attribute>> keys = new ArrayList<>();
            for (Attribute column : columns) {
                keys.add(Set.of(column));
            }
            return new Hashed(keys, partitions);
        }

        /** One column for each key. */
        public List<Attribute> columns() {
            List<Attribute> columns = new ArrayList<>();
            for (Set<Attribute> key : keys) {
                columns.add(key.iterator().next());
            }
            return columns;
        }
    }

    /** Rows are dealt in turn to so many morsels. */
    record RoundRobin(int partitions) implements Partitioning {}

    /** Each morsel's rows sort after those of the morsels before it. */
    record Ranges(List<SortOrder> order) implements Partitioning {}

    /** The requirement that rows with equal keys meet, which for no keys is all rows. */
    static Partitioning clusteredBy(List<Attribute> keys) {
        return keys.isEmpty() ? Plain.SINGLE : new Clustered(keys);
    }

    /** What is still known of this where only some columns are. */
    default Partitioning within(List<Attribute> columns) {
        if (this instanceof Hashed hashed) {
            List<Set<Attribute>> keys = new ArrayList<>();
            for (Set<Attribute> key : hashed.keys()) {
                Set<Attribute> kept = new HashSet<>(key);
                kept.retainAll(columns);
                if (kept.isEmpty()) {
                    return Plain.ANY;
                }
                keys.add(kept);
            }
            return new Hashed(keys, hashed.partitions());
        }
        boolean kept = this == Plain.SINGLE || (this instanceof Clustered have && columns.containsAll(have.keys()));
        return kept ? this : Plain.ANY;
    }

    /** The columns that are the same key of a hash partitioning as this one, if it is one. */
    default Set<Attribute> knownEqualTo(Expression column) {
        if (this instanceof Hashed hashed) {
            for (Set<Attribute> key : hashed.keys()) {
                if (key.contains(column)) {
                    return key;
                }
            }
        }
        return Set.of();
    }

    default boolean satisfies(Partitioning required) {
        if (this == Plain.SINGLE || required == Plain.ANY) {
            return true;
        }
        if (this instanceof Clustered have && required instanceof Clustered need) {
            return need.keys().containsAll(have.keys());
        }
        if (this instanceof Hashed && required instanceof Clustered need) {
            return within(need.keys()) != Plain.ANY;
        }
        return this instanceof Ranges have
                && required instanceof Ranges need
                && have.order().equals(need.order());
    }
}
