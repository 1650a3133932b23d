package dev.sinter.runtime.join;

import dev.sinter.runtime.Operator;

/**
 * A join and its two sides.
 *
 * @param packedKeyPosition the place of the build side's column by which a table finds its rows
 */
public record JoinInputs(JoinSpec spec, Operator streamed, Operator build, int packedKeyPosition) {}
