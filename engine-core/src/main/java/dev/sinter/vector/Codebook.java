package dev.sinter.vector;

/**
 * Stands for the dictionary from which a scan took the strings of a {@link BytesVector}, so that a consumer can work once
 * for each entry and not for each row. It is equal only to itself, and a scan makes a new one for each dictionary.
 *
 * <p>Under one codebook, rows with the same code hold the same string, in all batches. The reverse is not promised: a
 * file's dictionary may list a string twice. Nor need every entry occur in a row. It holds no strings, so it may be kept
 * for any time; a consumer reads an entry from the first row that has its code, as {@link CodeTranslation} shows.
 */
public final class Codebook {
    /** The codes of strings are below this. The code of a NULL is arbitrary, from 0 up to and including it. */
    public final int size;

    public Codebook(int size) {
        this.size = size;
    }
}
