package dev.sinter.runtime.key;

import dev.sinter.vector.ColumnVector;

/**
 * The keys of a table's rows.
 *
 * @param pages for each key, its vector in each page; strings in an array of their class
 * @param pageBits the low bits of a row's id that are its place in its page; the others are the page's number
 */
@SuppressWarnings("ArrayRecordComponent")
public record StoredKeys(ColumnVector[][] pages, int pageBits) {}
