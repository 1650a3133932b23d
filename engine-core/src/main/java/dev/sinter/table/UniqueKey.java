package dev.sinter.table;

import java.util.List;

/**
 * A PRIMARY KEY or UNIQUE constraint that is enforced: no two rows are equal in all of some columns. A row that has NULL
 * in one of them is equal to no other.
 *
 * @param name the constraint's, or empty
 * @param ordinals the columns, at least one
 * @param primary whether it was declared as the PRIMARY KEY, whose columns are NOT NULL in the schema
 */
public record UniqueKey(String name, List<Integer> ordinals, boolean primary) {
    public UniqueKey {
        ordinals = List.copyOf(ordinals);
    }
}
