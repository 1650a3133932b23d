package dev.sinter.runtime.window;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Frame;
import dev.sinter.expression.SortOrder;
import org.jspecify.annotations.Nullable;

/** A frame, with the input's columns that place those of its ends that are RANGE offsets. */
public record WindowFrame(
        Frame frame, @Nullable Reach start, @Nullable Reach end) {
    /**
     * The columns of one {@link Frame.Reach}.
     *
     * @param order each row's key, and how the rows are sorted by it
     * @param limit the farthest key that is within each row's frame
     */
    public record Reach(SortOrder order, Attribute limit) {}
}
