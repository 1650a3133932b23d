package dev.sinter.codegen;

import dev.sinter.expression.Attribute;
import dev.sinter.runtime.BatchCursor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the loop that is being written goes through.
 *
 * @param columns those of its batches
 * @param cursor the field that holds its {@link BatchCursor}
 * @param row the local that holds the current row's place in the batch
 */
public record LoopInput(List<Attribute> columns, String cursor, String row) {
    /** The positions of some columns in the batches, or null if one comes from elsewhere. */
    public int @Nullable [] positionsOf(List<Attribute> wanted) {
        int[] positions = new int[wanted.size()];
        for (int i = 0; i < positions.length; i++) {
            positions[i] = columns.indexOf(wanted.get(i));
            if (positions[i] < 0) {
                return null;
            }
        }
        return positions;
    }
}
