package dev.sinter.runtime.join;

import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.plan.JoinType;
import dev.sinter.runtime.RuntimeFilter;
import dev.sinter.runtime.key.KeyCoding;
import dev.sinter.tree.Origin;
import dev.sinter.vector.BatchIterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a join does with the side that streams and the side that is built.
 *
 * @param type the join's type
 * @param buildLeft whether the left side is the one that is built
 * @param keys the equalities between the sides; none for a nested loop join
 * @param packedKey the packed key of a streamed row's keys, which is NULL if it can match nothing
 * @param coding how that is made
 * @param verify whether a build row with that packed key has equal keys
 * @param residual the rest of the condition
 * @param ranges what overlaps in every pair that passes it, if that is known
 * @param exists the added column of an existence join
 * @param nullAware whether this is NOT IN, where a NULL key on either side counts as a match
 * @param origin the place in the text, for the error of a scalar subquery with two rows
 */
public record JoinSpec(
        JoinType type,
        boolean buildLeft,
        List<Key> keys,
        Expression packedKey,
        KeyCoding coding,
        Expression verify,
        Expression residual,
        @Nullable Ranges ranges,
        @Nullable Attribute exists,
        boolean nullAware,
        @Nullable Origin origin) {

    /**
     * One equality.
     *
     * @param streamed the streamed side's column
     * @param build the build side's column
     * @param nullSafe whether NULL equals NULL
     * @param filter the run-time filter that the build side's values make for the streamed side's scans
     */
    public record Key(
            Attribute streamed,
            Attribute build,
            boolean nullSafe,
            @Nullable RuntimeFilter filter) {}

    /** A range of a streamed row and one of a build row, both inclusive. All four are longs that are never NULL. */
    public record Ranges(Expression low, Expression high, Attribute buildLow, Attribute buildHigh) {}

    /** The same join, with the streamed side's packed key computed beforehand. */
    public JoinSpec withPackedKey(Attribute column) {
        return new JoinSpec(type, buildLeft, keys, column, coding, verify, residual, ranges, exists, nullAware, origin);
    }

    /** Whether a streamed row without a match is in the output. */
    public static boolean keepsUnmatchedStreamed(JoinType type, boolean buildLeft) {
        return buildLeft ? type.keepsUnmatchedRight() : type.keepsUnmatchedLeft();
    }

    public boolean keepsUnmatchedStreamed() {
        return keepsUnmatchedStreamed(type, buildLeft);
    }

    public boolean keepsUnmatchedBuild() {
        return keepsUnmatchedStreamed(type, !buildLeft);
    }

    /** Whether the probe only marks build rows, which are the whole output. */
    public boolean onlyMarks() {
        return buildLeft && !type.outputsRight();
    }

    /** Whether some build rows are given after the probe, by their marks. */
    public boolean hasTail() {
        return onlyMarks() || keepsUnmatchedBuild();
    }

    /** Whether no streamed row's fate depends on all build rows together, so that these may come a few at a time. */
    boolean treatsPairsAlone() {
        return onlyMarks() || (type.outputsRight() && !keepsUnmatchedStreamed());
    }

    /** What a pair of rows with the same packed key must pass. */
    public Expression condition() {
        return And.of(List.of(verify, residual));
    }

    /** The build rows that are given after the probe. */
    BatchIterator tail(JoinTable table) {
        return table.byMark(type == JoinType.LEFT_SEMI || type == JoinType.EXISTENCE, type != JoinType.LEFT_SEMI);
    }
}
