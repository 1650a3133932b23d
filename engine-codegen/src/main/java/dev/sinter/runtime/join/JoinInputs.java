package dev.sinter.runtime.join;

import dev.sinter.runtime.Operator;
import java.util.List;

/**
 * A join and its two sides.
 *
 * @param packedKeyPosition the place of the build side's column by which a table finds its rows
 */
public record JoinInputs(JoinSpec spec, Operator streamed, Operator build, int packedKeyPosition) {
    /** The places of the two ends of a build row's range, or none. */
    public int[] rangePositions() {
        JoinSpec.Ranges ranges = spec.ranges();
        return ranges == null ? new int[0] : build.positionsOf(List.of(ranges.buildLow(), ranges.buildHigh()));
    }
}
