package dev.sinter.aggregate.state;

import dev.sinter.vector.ColumnVector;

/** How one key orders the rows of a group. */
public record Direction(boolean ascending, boolean nullsFirst) {
    int compare(ColumnVector keys, int row, int other) {
        if (keys.isNull(row) || keys.isNull(other)) {
            int order = Boolean.compare(keys.isNull(row), keys.isNull(other));
            return nullsFirst ? -order : order;
        }
        return ascending ? keys.compare(row, keys, other) : keys.compare(other, keys, row);
    }
}
