package dev.sinter.runtime.join;

import dev.sinter.context.Cancellation;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.vector.ColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows of a build side by the word of their keys. A row's id is its page's number and its place in the page.
 * The index takes one of three forms, by how densely the words lie, and is built in parts that no two threads share.
 */
public final class JoinIndex implements RowIndex {
    public static final int PAGE_BITS = 14;
    public static final int PAGE_ROWS = 1 << PAGE_BITS;

    private static final int PARALLEL_ROWS = 1 << 15;
    private static final int MAX_PARTS = 8;

    /** An array with a place for each word from the least to the greatest. */
    private static final int DIRECT = 0;
    /** A bitmap of the words, in which the number of bits before a word's is its place in an array. */
    private static final int RANKED = 1;
    /** Open addressing, partitioned by hash. */
    private static final int HASHED = 2;

    private final KeyColumn words;
    private final MemoryBudget.Reservation memory;
    private final int form;
    private final long min;
    private final long max;
    private final int partMask;

    /** For each place, the id of its first row plus one. */
    private int[] heads = {};

    private long[] bitmap = {};
    private int[] ranks = {};
    /** For each part, pairs of a word and the id of its first row plus one. */
    private final long[][] tables;
    /** For each row, the id of the next with its word plus one. Absent while all words are different. */
    private int @Nullable [] successors;

    JoinIndex(KeyColumn words, MemoryBudget.Reservation memory, QueryContext context) {
        this.words = words;
        this.memory = memory;
        min = words.min();
        max = words.max();
        int parts = words.count() < PARALLEL_ROWS
                ? 1
                : Integer.highestOneBit(Math.min(MAX_PARTS, context.workers().threads()));
        partMask = parts - 1;
        tables = new long[parts][];
        form = formOf(words);
        if (form == DIRECT) {
            memory.grow(4 * (long) words.span());
            heads = new int[(int) words.span()];
        } else if (form == RANKED) {
            rank(words.bitmap(context));
        }
        context.workers().forEach(parts, part -> {
            if (form == HASHED) {
                insertByHash(part, context.cancellation());
            } else {
                insertByRange(part, parts, context.cancellation());
            }
        });
    }

    private static int formOf(KeyColumn words) {
        if (words.span() <= Math.min(1 << 30, 3.0 * words.count() + 4096)) {
            return DIRECT;
        }
        return words.span() <= Math.min(1 << 30, 256.0 * words.count() + (1 << 18)) ? RANKED : HASHED;
    }

    /** About the most that an index of these words takes, with marks. */
    static long bytesFor(KeyColumn words) {
        long heads = switch (formOf(words)) {
            case DIRECT -> 4 * (long) words.span();
            case RANKED -> 12 * ((long) words.span() / 64) + 4 * words.count();
            default -> 32 * Long.highestOneBit(words.count() + words.count() / 2 + 1);
        };
        return heads + 5L * words.ids();
    }

    @Override
    public int first(long word) {
        if (form == HASHED) {
            long hash = hash(word);
            long[] table = tables[partOf(hash)];
            return (int) table[slotOf(table, word, hash) + 1] - 1;
        }
        if (word < min || word > max) {
            return -1;
        }
        int offset = (int) (word - min);
        if (form == DIRECT) {
            return heads[offset] - 1;
        }
        return (bitmap[offset >>> 6] & (1L << offset)) == 0 ? -1 : heads[rankOf(offset)] - 1;
    }

    @Override
    public int next(int row) {
        return successors == null ? -1 : successors[row] - 1;
    }

    private int rankOf(int offset) {
        return ranks[offset >>> 6] + Long.bitCount(bitmap[offset >>> 6] & ((1L << offset) - 1));
    }

    private static long hash(long word) {
        return (word ^ (word >>> 32)) * 0x9E3779B97F4A7C15L;
    }

    private int partOf(long hash) {
        return (int) (hash >>> 61) & partMask;
    }

    /** Where a word is, or the free place where it would go. */
    private static int slotOf(long[] table, long word, long hash) {
        int mask = table.length - 2;
        int slot = (int) (hash >>> 30) & mask;
        while (table[slot] != word && table[slot + 1] != 0) {
            slot = (slot + 2) & mask;
        }
        return slot;
    }

    private void rank(long[] bits) {
        bitmap = bits;
        memory.grow(4L * bits.length + 4 * words.count());
        ranks = new int[bits.length];
        int count = 0;
        for (int i = 0; i < bits.length; i++) {
            ranks[i] = count;
            count += Long.bitCount(bits[i]);
        }
        heads = new int[count];
    }

    /** Rows go in last first, so that each word's rows come out in their order. */
    private void insertByRange(int part, int parts, Cancellation cancellation) {
        long span = (long) words.span();
        long from = min + span * part / parts;
        long to = min + (span * (part + 1) / parts - 1);
        KeyColumn.Selection selection = words.newSelection();
        for (int page = words.pages() - 1; page >= 0; page--) {
            cancellation.check();
            insertByRange(selection, words.select(page, from, to, selection), page << PAGE_BITS);
        }
    }

    private void insertByRange(KeyColumn.Selection selection, int count, int firstId) {
        for (int i = count - 1; i >= 0; i--) {
            int offset = (int) (selection.values[i] - min);
            int place = form == DIRECT ? offset : rankOf(offset);
            int id = firstId + selection.rows[i];
            if (heads[place] != 0) {
                chain(id, heads[place]);
            }
            heads[place] = id + 1;
        }
    }

    private void insertByHash(int part, Cancellation cancellation) {
        KeyColumn.Selection selection = words.newSelection();
        long rows = 0;
        for (int page = 0; page < words.pages(); page++) {
            rows += selectPart(page, part, selection);
        }
        long length = 4 * Long.highestOneBit(rows + rows / 2 + 1);
        reserve(8 * length);
        long[] table = new long[ColumnVector.grown(0, length)];
        for (int page = words.pages() - 1; page >= 0; page--) {
            cancellation.check();
            insertByHash(table, selection, selectPart(page, part, selection), page << PAGE_BITS);
        }
        tables[part] = table;
    }

    private void insertByHash(long[] table, KeyColumn.Selection selection, int count, int firstId) {
        for (int i = count - 1; i >= 0; i--) {
            long word = selection.values[i];
            int slot = slotOf(table, word, hash(word));
            int id = firstId + selection.rows[i];
            if (table[slot + 1] != 0) {
                chain(id, (int) table[slot + 1]);
            }
            table[slot] = word;
            table[slot + 1] = id + 1L;
        }
    }

    private int selectPart(int page, int part, KeyColumn.Selection selection) {
        int count = words.select(page, min, max, selection);
        int kept = 0;
        for (int i = 0; i < count; i++) {
            long word = selection.values[i];
            selection.values[kept] = word;
            selection.rows[kept] = selection.rows[i];
            kept += ((partOf(hash(word)) ^ part) - 1) >>> 31;
        }
        return kept;
    }

    private void chain(int id, int successor) {
        int[] known = successors;
        (known != null ? known : createSuccessors())[id] = successor;
    }

    private synchronized int[] createSuccessors() {
        if (successors == null) {
            memory.grow(4L * words.ids());
            successors = new int[words.ids()];
        }
        return successors;
    }

    private synchronized void reserve(long bytes) {
        memory.grow(bytes);
    }
}
