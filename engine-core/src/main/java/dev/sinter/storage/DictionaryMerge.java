package dev.sinter.storage;

import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.storage.chunk.Chunk;
import dev.sinter.storage.chunk.ChunkReader;
import dev.sinter.storage.chunk.IntegerChunk;
import dev.sinter.storage.chunk.StringChunk;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.ValueLimits;
import dev.sinter.vector.dictionary.Dictionary;
import dev.sinter.vector.dictionary.DictionaryBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Decides whether a string column that has gained rows is coded, and brings every chunk that is to hold codes into one
 * dictionary: the old one, extended, so that old codes stay valid.
 */
final class DictionaryMerge {
    /** A dictionary this small costs nothing, whether or not its strings repeat. */
    private static final int SMALL = 4096;

    private static final int SMALL_BYTES = 4 << 20;
    private static final int LARGE = 1 << 19;

    /** An entry's offset, its rank, and its share of the hash table. */
    private static final int ENTRY_OVERHEAD = 20;

    private static final int BLOCK = 1 << 13;
    private static final long MAX_BYTES = 1 << 30;

    private final DataType type;
    private final int ordinal;
    private final List<RowGroup> groups;
    private final MemoryBudget copies;
    private final QueryContext context;
    private final SharedDictionary written;

    /** For each group, whether it holds codes of the write's dictionary, as opposed to final ones or plain strings. */
    private final boolean[] provisional;

    /** Prepares to replace the chunks of one column in {@code groups}, of which the last {@code added} are new. */
    DictionaryMerge(
            DataType type,
            int ordinal,
            List<RowGroup> groups,
            int added,
            SharedDictionary written,
            MemoryBudget copies,
            QueryContext context) {
        this.type = type;
        this.ordinal = ordinal;
        this.groups = groups;
        this.written = written;
        this.copies = copies;
        this.context = context;
        provisional = new boolean[groups.size()];
        for (int group = groups.size() - added; group < provisional.length; group++) {
            provisional[group] = chunk(group) instanceof IntegerChunk;
        }
    }

    /** Whether all of a column's strings are best coded. {@code plain} tells whether some have been left plain so far. */
    static boolean suits(ColumnValues all, boolean plain) {
        long distinct = all.sketch().estimate();
        // A plain column has to repeat more than a coded one, or a column on the line would be recoded again and again.
        int repeats = plain ? 4 : 2;
        double entryBytes = (double) all.bytes() / Math.max(1, all.count()) * distinct;
        // A dictionary is one array, which is copied as it grows, and so may be no larger than one value.
        boolean fits = entryBytes < Math.min(MAX_BYTES / 2, ValueLimits.VALUE_BYTES);
        boolean small = distinct <= SMALL && entryBytes <= SMALL_BYTES;
        return fits && (small || (distinct * repeats <= all.count() && repaysMisses(all, distinct, entryBytes)));
    }

    /** A large dictionary misses the cache for each row, so it has to save half the memory or have many rows to an entry. */
    private static boolean repaysMisses(ColumnValues all, long distinct, double entryBytes) {
        double codedBytes = 4.0 * all.count() + entryBytes + ENTRY_OVERHEAD * distinct;
        return distinct < LARGE || 8 * distinct <= all.count() || 2 * codedBytes <= all.bytes() + 4 * all.count();
    }

    /** Recodes the chunks, all of them if {@code codes}, and returns what the column's dictionary becomes. */
    Dictionary run(Dictionary old, boolean codes) {
        if (codes) {
            codePlainChunks();
        } else if (!written.repeats() || (long) old.textBytes() + written.entries.textBytes() > MAX_BYTES) {
            decodeChunks();
        }
        return merge(old);
    }

    private void codePlainChunks() {
        if (!ChunkSummary.NONE.plus(groups, ordinal).plain()) {
            return;
        }
        written.codeAll();
        AtomicInteger next = new AtomicInteger();
        context.workers().forEach(Math.min(groups.size(), context.workers().threads()), task -> {
            StringCoder coder = new StringCoder(written, new DistinctSketch());
            ChunkReader reader = ColumnValues.NONE.reader(type);
            LongVector codes = new LongVector(AtomicType.LONG, 0);
            for (int group = next.getAndIncrement(); group < groups.size(); group = next.getAndIncrement()) {
                context.cancellation().check();
                if (chunk(group) instanceof StringChunk plain) {
                    codes.clear();
                    for (int from = 0; from < plain.rows; from += ColumnarBatch.ROWS) {
                        int count = Math.min(ColumnarBatch.ROWS, plain.rows - from);
                        coder.append((BytesVector) reader.read(plain, from, count), 0, count, codes);
                    }
                    replace(group, IntegerChunk.of(codes.values, plain.rows, plain.validity));
                    provisional[group] = true;
                }
            }
        });
    }

    private void decodeChunks() {
        context.workers().forEach(groups.size(), group -> {
            if (provisional[group]) {
                context.cancellation().check();
                ChunkReader reader = new ChunkReader(type, written.entries.data(), written.entries.offsets());
                replace(group, Chunk.of(reader.read(chunk(group))));
            }
        });
        Arrays.fill(provisional, false);
    }

    private Dictionary merge(Dictionary old) {
        List<Integer> coded = new ArrayList<>();
        for (int group = 0; group < provisional.length; group++) {
            if (provisional[group] && chunk(group).nullCount < chunk(group).rows) {
                coded.add(group);
            }
        }
        if (coded.isEmpty()) {
            return old;
        }
        if (old.size() == 0) {
            return extend(old, written.entries);
        }
        DictionaryBuilder fresh = new DictionaryBuilder();
        int[] found = translate(old, fresh);
        // Only the latest can grow in place, and a change that was rolled back or is still open may have made it.
        Dictionary known = fresh.size() > 0 ? old.latest() : old;
        if (known.size() > old.size()) {
            fresh = new DictionaryBuilder();
            found = translate(known, fresh);
        }
        int[] translation = found;
        context.workers()
                .forEach(
                        coded.size(),
                        i -> replace(coded.get(i), recode((IntegerChunk) chunk(coded.get(i)), translation)));
        return extend(known, fresh);
    }

    private Dictionary extend(Dictionary old, DictionaryBuilder fresh) {
        if (!old.hasRoomFor(fresh)) {
            copies.reservation(ChangeBuilder.HOLDER).grow(old.retainedBytes() + fresh.retainedBytes());
        }
        return old.extendedBy(fresh);
    }

    /** The final code for each of the write's. The strings that the old dictionary lacks go to {@code fresh}. */
    private int[] translate(Dictionary old, DictionaryBuilder fresh) {
        int[] translation = new int[written.entries.size()];
        byte[] data = written.entries.data();
        int[] offsets = written.entries.offsets();
        context.workers().forEach((translation.length + BLOCK - 1) / BLOCK, block -> {
            context.cancellation().check();
            for (int code = block * BLOCK; code < Math.min(translation.length, (block + 1) * BLOCK); code++) {
                translation[code] = old.find(data, offsets[code], offsets[code + 1] - offsets[code]);
            }
        });
        for (int code = 0; code < translation.length; code++) {
            if (translation[code] < 0) {
                translation[code] = old.size() + fresh.add(data, offsets[code], offsets[code + 1] - offsets[code]);
            }
        }
        return translation;
    }

    private static IntegerChunk recode(IntegerChunk chunk, int[] translation) {
        long[] codes = chunk.toArray();
        for (int row = 0; row < chunk.rows; row++) {
            codes[row] = translation[(int) codes[row]];
        }
        return IntegerChunk.of(codes, chunk.rows, chunk.validity);
    }

    private Chunk chunk(int group) {
        return groups.get(group).chunks()[ordinal];
    }

    private void replace(int group, Chunk chunk) {
        groups.get(group).chunks()[ordinal] = chunk;
    }
}
