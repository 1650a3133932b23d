package dev.sinter.storage;

import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.storage.chunk.Chunk;
import dev.sinter.storage.chunk.ChunkReader;
import dev.sinter.storage.chunk.IntegerChunk;
import dev.sinter.storage.chunk.StringChunk;
import dev.sinter.types.DataType;
import dev.sinter.vector.ValueLimits;
import dev.sinter.vector.dictionary.Dictionary;
import dev.sinter.vector.dictionary.DictionaryBuilder;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a string column that has gained rows is coded, and brings every chunk that is to hold codes into one
 * dictionary: the old one, extended, so that old codes stay valid.
 */
final class DictionaryMerge {
    /** A dictionary this small costs nothing, whether or not its strings repeat. */
    private static final int SMALL = 4096;

    private static final int SMALL_BYTES = 4 << 20;
    private static final int BLOCK = 512;
    private static final long MAX_BYTES = 1 << 30;

    private final DataType type;
    private final int ordinal;
    private final List<RowGroup> groups;
    private final QueryContext context;

    /** For each group, the worker's dictionary that its codes belong to; null if they are final, or it is plain. */
    private final @Nullable DictionaryBuilder[] sources;

    /** Prepares to replace the chunks of one column in {@code groups}, whose last ones are those of {@code added}. */
    DictionaryMerge(
            DataType type, int ordinal, List<RowGroup> groups, List<RowGroupSink.Sealed> added, QueryContext context) {
        this.type = type;
        this.ordinal = ordinal;
        this.groups = groups;
        this.context = context;
        sources = new DictionaryBuilder[groups.size()];
        int firstAdded = groups.size() - added.size();
        for (int i = 0; i < added.size(); i++) {
            if (chunk(firstAdded + i) instanceof IntegerChunk) {
                sources[firstAdded + i] = ((StringEncoder) added.get(i).sink().encoders[ordinal]).dictionary;
            }
        }
    }

    /** Recodes the chunks, and returns the column's new dictionary. */
    Dictionary run(StoredColumn before, List<StringEncoder> encoders, long distinct, long textBytes) {
        long strings = 0;
        for (int group = 0; group < sources.length; group++) {
            strings += chunk(group).rows - chunk(group).nullCount;
        }
        // A plain column has to repeat more than a coded one, or a column on the line would be recoded again and again.
        int repeats = before.hasPlainChunks() ? 4 : 2;
        double entryBytes = (double) textBytes / Math.max(1, strings) * distinct;
        // A dictionary is one array, which is copied as it grows, and so may be no larger than one value.
        boolean fits = entryBytes < Math.min(MAX_BYTES / 2, ValueLimits.VALUE_BYTES);
        boolean small = distinct <= SMALL && entryBytes <= SMALL_BYTES;
        if (fits && (small || distinct * repeats <= strings)) {
            codePlainChunks();
        } else {
            long bytes = before.dictionary().textBytes();
            for (StringEncoder encoder : encoders) {
                bytes += encoder.dictionary.textBytes();
                if (!encoder.repeats() || bytes > MAX_BYTES) {
                    decodeChunksOf(encoder.dictionary);
                }
            }
        }
        return merge(before.dictionary());
    }

    private void codePlainChunks() {
        List<Integer> plain = new ArrayList<>();
        for (int group = 0; group < sources.length; group++) {
            if (chunk(group) instanceof StringChunk) {
                plain.add(group);
            }
        }
        AtomicInteger next = new AtomicInteger();
        context.workers().forEach(Math.min(plain.size(), context.workers().threads()), task -> {
            DictionaryBuilder builder = new DictionaryBuilder();
            MemoryBudget.Reservation memory = context.memory().reservation("a column's dictionary");
            try {
                for (int i = next.getAndIncrement(); i < plain.size(); i = next.getAndIncrement()) {
                    context.cancellation().check();
                    int group = plain.get(i);
                    replace(group, code((StringChunk) chunk(group), builder));
                    sources[group] = builder;
                    memory.resize(builder.retainedBytes());
                }
            } finally {
                memory.release();
            }
        });
    }

    private static IntegerChunk code(StringChunk chunk, DictionaryBuilder builder) {
        long[] codes = new long[chunk.rows];
        int[] offsets = chunk.offsets;
        for (int row = 0; row < codes.length; row++) {
            prepareKeys(chunk.data, offsets, row, codes, builder);
            if (!chunk.isNull(row)) {
                codes[row] = builder.add(codes[row], chunk.data, offsets[row], offsets[row + 1] - offsets[row]);
            }
        }
        return IntegerChunk.of(codes, chunk.rows, chunk.validity);
    }

    private void decodeChunksOf(DictionaryBuilder source) {
        ChunkReader reader = new ChunkReader(type, source.data(), source.offsets());
        for (int group = 0; group < sources.length; group++) {
            if (sources[group] == source) {
                context.cancellation().check();
                replace(group, Chunk.of(reader.read(chunk(group))));
                sources[group] = null;
            }
        }
    }

    private Dictionary merge(Dictionary old) {
        DictionaryBuilder fresh = old.size() == 0 ? adoptFirstSource() : new DictionaryBuilder();
        IdentityHashMap<DictionaryBuilder, int[]> translations = new IdentityHashMap<>();
        Dictionary[] merged = {old};
        List<Runnable> tasks = new ArrayList<>(List.of(() -> merged[0] = old.extendedBy(fresh)));
        for (int i = 0; i < sources.length; i++) {
            DictionaryBuilder source = sources[i];
            if (source == null || source == fresh || chunk(i).nullCount == chunk(i).rows) {
                continue;
            }
            int group = i;
            int[] translation = translations.computeIfAbsent(source, local -> translate(local, old, fresh));
            if (translation.length > 0) {
                tasks.add(() -> replace(group, recode((IntegerChunk) chunk(group), translation)));
            }
        }
        context.workers().forEach(tasks.size(), task -> tasks.get(task).run());
        return merged[0];
    }

    /** A column's first dictionary grows out of one worker's, whose chunks then need no change. */
    private DictionaryBuilder adoptFirstSource() {
        for (DictionaryBuilder source : sources) {
            if (source != null) {
                return source;
            }
        }
        return new DictionaryBuilder();
    }

    /** The final code for each of a worker's codes, or nothing if they are all the same. */
    private int[] translate(DictionaryBuilder local, Dictionary old, DictionaryBuilder fresh) {
        context.cancellation().check();
        int[] translation = new int[local.size()];
        byte[] data = local.data();
        int[] offsets = local.offsets();
        long[] keys = new long[translation.length];
        boolean same = true;
        for (int code = 0; code < translation.length; code++) {
            prepareKeys(data, offsets, code, keys, fresh);
            int length = offsets[code + 1] - offsets[code];
            int known = old.size() == 0 ? -1 : old.find(data, offsets[code], length);
            translation[code] = known >= 0 ? known : old.size() + fresh.add(keys[code], data, offsets[code], length);
            same &= translation[code] == code;
        }
        return same ? new int[0] : translation;
    }

    /** At the start of each block of strings, works out their keys and fetches what looking them up will read. */
    private static void prepareKeys(byte[] data, int[] offsets, int from, long[] keys, DictionaryBuilder target) {
        if (from % BLOCK == 0) {
            int count = Math.min(BLOCK, keys.length - from);
            for (int i = from; i < from + count; i++) {
                keys[i] = DictionaryBuilder.key(data, offsets[i], offsets[i + 1] - offsets[i]);
            }
            target.prefetch(keys, from, count);
        }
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
