package dev.sinter.database.table;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A table's parts, newest first, so that a commit adds one without copying the others. Immutable. */
final class PartList {
    static final PartList EMPTY = new PartList(null, null, 0);

    private final @Nullable PartList earlier;
    private final @Nullable StoredPart last;

    /** What its blocks take of the heap. */
    final long heapBytes;

    private PartList(@Nullable PartList earlier, @Nullable StoredPart last, long heapBytes) {
        this.earlier = earlier;
        this.last = last;
        this.heapBytes = heapBytes;
    }

    PartList plus(List<? extends StoredPart> parts) {
        PartList list = this;
        for (StoredPart part : parts) {
            list = new PartList(list, part, list.heapBytes + (part instanceof RowBlock block ? block.heapBytes() : 0));
        }
        return list;
    }

    /** The parts that reach an id or lie beyond it, oldest first. */
    List<StoredPart> since(long id) {
        List<StoredPart> parts = new ArrayList<>();
        for (PartList list = this; list.last != null && list.last.endId() > id; ) {
            parts.add(list.last);
            list = Objects.requireNonNull(list.earlier);
        }
        Collections.reverse(parts);
        return parts;
    }

    /** The parts that {@link #since} leaves out. */
    PartList before(long id) {
        PartList list = this;
        while (list.last != null && list.last.endId() > id) {
            list = Objects.requireNonNull(list.earlier);
        }
        return list;
    }
}
