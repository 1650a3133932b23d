package dev.sinter.runtime.window;

/**
 * An accumulator over a queue of a block's rows, held as two parts: a stack, in which each entry is the state of one row and
 * of all the stacked rows after it; and the state of the tail, the rows after those.
 */
interface Fold {
    /** Takes the tail's rows out. */
    void clearTail();

    /** Adds a row to the end of the tail. */
    void add(int row);

    /** Takes the stack's rows out, before at most so many are pushed. */
    void clearStack(int rows);

    /** Puts a row in front of those on the stack. */
    void push(int row);

    /**
     * Writes, as the next row of the result, the state of so many rows from the bottom of the stack and then the tail.
     * Until the stack is cleared, that number never rises.
     */
    void write(int stacked, int position);
}
