package dev.sinter;

import dev.sinter.context.UserCode;
import dev.sinter.encoding.ObjectReader;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Ordering;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Walks inputs that are sorted by their first column, and calls a function for each value that any of them has there. No
 * group is held in memory.
 */
final class GroupMerge implements Iterator<@Nullable Object> {
    /** Takes a key, and its objects in each input. */
    interface Body {
        Iterator<?> call(Object key, List<Iterator<Object>> groups) throws Exception;
    }

    private final List<PulledRows> inputs;
    private final ObjectReader keys;
    private final List<ObjectReader> values;
    private final int keyColumns;
    private final UserCode code;
    private final Body body;
    private Iterator<?> results = Collections.emptyIterator();

    /** One row, a copy of the current group's key. Each group has its own, so an iterator that is kept too long ends. */
    private @Nullable ColumnVector key;

    /** The readers take the columns after the first: the key's, and then the value's. */
    GroupMerge(
            List<PulledRows> inputs,
            ObjectReader keys,
            int keyColumns,
            List<ObjectReader> values,
            UserCode code,
            Body body) {
        this.keyColumns = keyColumns;
        this.code = code;
        this.inputs = inputs;
        this.keys = keys;
        this.values = values;
        this.body = body;
    }

    @Override
    public boolean hasNext() {
        while (!results.hasNext()) {
            PulledRows least = nextGroup();
            if (least == null) {
                return false;
            }
            ColumnVector current = ColumnVector.of(least.column(0).type, 1);
            current.appendRange(least.column(0), least.row(), 1);
            key = current;
            List<Iterator<Object>> groups = new ArrayList<>();
            for (int i = 0; i < inputs.size(); i++) {
                PulledRows input = inputs.get(i);
                groups.add(input.objects(values.get(i), 1 + keyColumns, () -> compare(input, current, 0) == 0));
            }
            try {
                results = Objects.requireNonNull(
                        body.call(least.read(keys, 1), groups), "it returned null and no iterator");
            } catch (Exception thrown) {
                throw new UserCode.Misfit(code.failure(thrown));
            }
        }
        return true;
    }

    @Override
    public @Nullable Object next() {
        return results.next();
    }

    /** Skips what the function has left of the last group, and gives the input whose key is next. */
    private @Nullable PulledRows nextGroup() {
        PulledRows least = null;
        for (PulledRows input : inputs) {
            while (input.hasRow() && key != null && compare(input, key, 0) == 0) {
                input.skip();
            }
            if (input.hasRow() && (least == null || compare(input, least.column(0), least.row()) < 0)) {
                least = input;
            }
        }
        return least;
    }

    /** In the order of an ascending sort, with NULL first. */
    private static int compare(PulledRows input, ColumnVector other, int row) {
        boolean absent = input.column(0).isNull(input.row());
        return absent || other.isNull(row)
                ? Boolean.compare(!absent, !other.isNull(row))
                : Ordering.compare(input.column(0), input.row(), other, row);
    }
}
