package dev.sinter.vector;

/** Decides how far the arrays of a vector grow, and may refuse before anything is allocated. */
public interface GrowthPolicy {
    /** The next length of an array that has to hold {@code needed} elements of {@code width} bytes. */
    int grown(int length, long needed, int width);
}
