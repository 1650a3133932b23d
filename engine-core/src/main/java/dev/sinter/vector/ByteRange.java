package dev.sinter.vector;

/**
 * Bounds on some strings, in the order of their unsigned bytes. Neither bound need be one of the strings.
 *
 * @param maxIsPrefix whether {@code max} may have been cut short, so that strings which start with it are inside too
 */
@SuppressWarnings("ArrayRecordComponent")
public record ByteRange(byte[] min, byte[] max, boolean maxIsPrefix) {
    /** Whether a string inside may be less than this one, or, if {@code orEqual}, equal to it. */
    public boolean mayBeBelow(byte[] bytes, int offset, int length, boolean orEqual) {
        return Ordering.compare(min, 0, min.length, bytes, offset, length) < (orEqual ? 1 : 0);
    }

    /** Whether a string inside may be greater than this one, or, if {@code orEqual}, equal to it. */
    public boolean mayBeAbove(byte[] bytes, int offset, int length, boolean orEqual) {
        if (maxIsPrefix) {
            return Ordering.compare(max, 0, max.length, bytes, offset, Math.min(length, max.length)) >= 0;
        }
        return Ordering.compare(max, 0, max.length, bytes, offset, length) > (orEqual ? -1 : 0);
    }

    public boolean mayHold(byte[] bytes, int offset, int length) {
        return mayBeBelow(bytes, offset, length, true) && mayBeAbove(bytes, offset, length, true);
    }

    /** Whether a string inside may start with these bytes. */
    public boolean mayStartWith(byte[] prefix) {
        return Ordering.compare(min, 0, Math.min(min.length, prefix.length), prefix, 0, prefix.length) <= 0
                && mayBeAbove(prefix, 0, prefix.length, true);
    }
}
