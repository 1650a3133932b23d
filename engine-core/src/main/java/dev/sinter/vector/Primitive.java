package dev.sinter.vector;

/**
 * The few operations that are worth a precompiled loop, by which a {@link Scalar} method says that it is one of them. Its
 * operands are its arguments and then its prepared constants. Integers of any width count as longs, and booleans as 0 and 1.
 */
public enum Primitive {
    /** Any other method, which is called for one row at a time. */
    NONE,
    /** The same integer, which the result's type is known to hold. */
    SAME,
    /** These wrap around, unless the method can fail: then it fails exactly where the result does not fit its layout. */
    ADD,
    SUBTRACT,
    MULTIPLY,
    INCREMENT,
    /** {@code a * d + (b - c)}, where c and d are constants. */
    PACK,
    /** {@code a >> 32}. */
    UPPER_HALF,
    /** {@code Hashing.of(a) + b}. */
    COMBINE_HASHES,
    /** {@link Hashing#of(byte[], int, int)}. */
    HASH_BYTES,
    /** The element of a constant array of ints or longs; for a boolean result, whether that is not 0. */
    LOOK_UP,
    /** The high word of a total of two words, from the high and the low one, after a signed long is added to it. */
    CARRY,
    /** The same after two words are added to it, the high one first. */
    ADD_HIGH,
    /** The top word of a total of three words, from all three, after three are added to it. The highest come first. */
    ADD_TOP,
    /** {@code a >> 63}. */
    SIGN,
    /** One half of a wide decimal. */
    LOW_WORD,
    HIGH_WORD,
    /** A total of three words, the highest first, as a wide decimal. It fails only if that does not fit its type. */
    WIDE_TOTAL,
    /** An integer as a wide decimal. */
    WIDEN,
    /** The entry of a constant dictionary. */
    DECODE,
    MIN,
    MAX,
    ADD_DOUBLES,
    SUBTRACT_DOUBLES,
    MULTIPLY_DOUBLES,
    /** The lesser or greater of two floating-point numbers as {@link Ordering} has it, and of two equal ones the first. */
    MIN_OF_DOUBLES,
    MAX_OF_DOUBLES
}
