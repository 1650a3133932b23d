package dev.sinter.runtime.join;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.query.QueryContext;
import dev.sinter.runtime.Releasable;
import dev.sinter.spill.Block;
import dev.sinter.spill.SpillFile;
import dev.sinter.spill.SpilledRun;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.BatchSink;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.LongVector;
import dev.sinter.vector.RowBytes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A join worked out on disk, so that its result can be given in the streamed side's own morsels and order, on which the
 * operators above may rely. The streamed rows are stored in chunks. Their keys go through {@link JoinPasses}, and each
 * match is filed under its row's chunk, where {@link MatchReplay} finds it.
 */
public final class SpilledJoin implements Releasable {
    /** Past this, a buffer of a join on disk is full however few rows it has. */
    static final long MAX_CHUNK_BYTES = 2 << 20;

    private static final int MIN_CHUNK_ROWS = 64;

    /** Build rows, each followed by the place in the chunk of a row that it matches, from the first to the last. */
    record Matches(Block block, int firstRow, int lastRow) {}

    /** Adjacent streamed rows of one morsel, with their packed keys. */
    record Chunk(Block rows, List<Matches> matches) {}

    final JoinInputs join;
    final SpillFile chunkFile;
    final SpillFile matchFile;
    final boolean hasNullKey;
    /** About how many bytes of streamed rows, and how many of matches, a worker holds at a time. */
    final long chunkBytes;
    /** The streamed columns that the condition reads. */
    final List<Attribute> tested = new ArrayList<>();

    private final QueryContext context;
    private final SpilledRun build;
    private final SpillFile tailFile;
    private final List<Block> tail = new ArrayList<>();
    /** Of the tested columns, the row's id (its chunk's number and its place there), and the packed key. */
    private final List<DataType> keyTypes;

    private final SpilledRun keys;
    private final List<Chunk> chunks = new ArrayList<>();
    private final Map<Integer, List<Chunk>> chunksByMorsel = new HashMap<>();

    public SpilledJoin(JoinInputs join, BuildRows buildRows, QueryContext context) {
        this.join = join;
        this.context = context;
        build = buildRows.spilled();
        hasNullKey = buildRows.hasNullKey();
        chunkBytes = Math.min(MAX_CHUNK_BYTES, context.memory().share() / 16);
        tested.addAll(join.streamed().output());
        tested.retainAll(join.spec().condition().references());
        keyTypes = new ArrayList<>(Expression.typesOf(tested));
        keyTypes.add(AtomicType.LONG);
        keyTypes.add(AtomicType.LONG);
        keys = new SpilledRun(context.spills().create(keyTypes));
        chunkFile = context.spills().create(StreamedKeys.typesOf(join));
        matchFile = context.spills().create(buildTypesAnd(AtomicType.INT));
        tailFile = context.spills().create(buildTypesAnd(AtomicType.BOOLEAN));
    }

    private List<DataType> buildTypesAnd(DataType last) {
        List<DataType> types = new ArrayList<>(Expression.typesOf(join.build().output()));
        types.add(last);
        return types;
    }

    /** One worker's way in for the streamed side. */
    public BatchSink newSink() {
        return new ChunkWriter();
    }

    /** Finds all matches, once the streamed side has ended. */
    public void findMatches() {
        List<JoinPasses.Part> parts;
        try (JoinPasses whole =
                new JoinPasses(join, keyTypes, new JoinPasses.Part(build, keys, join.spec()), context)) {
            parts = whole.divide();
        }
        context.workers().forEach(parts.size(), part -> {
            try (JoinPasses passes = new JoinPasses(join, keyTypes, parts.get(part), context)) {
                MatchFinder finder = new MatchFinder(this, context.cancellation());
                boolean more = true;
                while (more) {
                    more = runPass(passes, finder);
                }
            }
        });
    }

    private boolean runPass(JoinPasses passes, MatchFinder finder) {
        JoinTable table = passes.next();
        if (table == null) {
            return false;
        }
        finder.probe(table, passes.streamed());
        for (int page = 0; join.spec().hasTail() && page < table.pageCount(); page++) {
            BatchIterator rows = join.spec().tail(table);
            rows.open(page);
            for (ColumnarBatch batch = rows.next(); batch != null; batch = rows.next()) {
                addTail(tailFile.write(batch, 0, batch.size));
            }
        }
        return true;
    }

    private synchronized void addTail(Block block) {
        tail.add(block);
    }

    synchronized void addMatches(int chunk, Matches matches) {
        chunks.get(chunk).matches().add(matches);
    }

    List<Chunk> chunksOf(int morsel) {
        return chunksByMorsel.getOrDefault(morsel, List.of());
    }

    public int tailBlocks() {
        return tail.size();
    }

    /** Some blocks of the build rows that are output by whether they have matched, with the mark as a last column. */
    public BatchIterator tail(long from, long to) {
        ColumnarBatch batch = ColumnarBatch.of(tailFile.types(), 0);
        return new BatchIterator() {
            private long next = from;

            @Override
            public void open(int morsel) {}

            @Override
            public @Nullable ColumnarBatch next() {
                if (next >= Math.min(to, tail.size())) {
                    return null;
                }
                tailFile.read(tail.get((int) next++), batch);
                return batch;
            }
        };
    }

    @Override
    public void release() {
        build.close();
        keys.close();
        chunkFile.close();
        matchFile.close();
        tailFile.close();
    }

    private synchronized int addChunk(int morsel, Block rows) {
        Chunk chunk = new Chunk(rows, new ArrayList<>());
        chunks.add(chunk);
        chunksByMorsel.computeIfAbsent(morsel, key -> new ArrayList<>()).add(chunk);
        return chunks.size() - 1;
    }

    private final class ChunkWriter implements BatchSink {
        private final StreamedKeys packedKeys = new StreamedKeys(join);
        private final int[] testedPositions = join.streamed().positionsOf(tested);
        private final MemoryBudget.Reservation memory = context.memory().reservation(MatchReplay.HOLDER);
        private final ColumnarBatch chunk = ColumnarBatch.of(chunkFile.types(), 0);
        private final ColumnarBatch keyBatch = ColumnarBatch.of(keyTypes, 0);
        private final int[] rows = new int[ColumnarBatch.ROWS];
        private int chunkMorsel;
        private long bytes;

        @Override
        public void accept(int morsel, ColumnarBatch batch) {
            if (morsel != chunkMorsel) {
                flush();
                chunkMorsel = morsel;
            }
            ColumnarBatch keyed = packedKeys.addTo(batch);
            for (int from = 0, count; from < batch.size; from += count) {
                count = Math.min(MIN_CHUNK_ROWS, batch.size - from);
                count = RowBytes.fitting(keyed, null, from, count, MAX_CHUNK_BYTES);
                chunk.appendRange(keyed, from, count);
                bytes += SpillFile.bytesOf(keyed, from, count);
                if (bytes >= MAX_CHUNK_BYTES || (bytes >= chunkBytes && chunk.size >= MIN_CHUNK_ROWS)) {
                    flush();
                }
            }
            memory.resize(chunk.retainedBytes());
        }

        @Override
        public void finish() {
            flush();
            memory.release();
        }

        private void flush() {
            if (chunk.size == 0) {
                return;
            }
            long number = join.spec().onlyMarks() ? 0 : addChunk(chunkMorsel, chunkFile.write(chunk, 0, chunk.size));
            // A chunk's keys stay together, so that its matches are found together and make few blocks.
            synchronized (keys) {
                for (int from = 0; from < chunk.size; from += rows.length) {
                    int count = StreamedKeys.select(chunk, from, Math.min(chunk.size, from + rows.length), rows);
                    writeKeys(number << 32, count);
                }
            }
            chunk.clear();
            bytes = 0;
        }

        private void writeKeys(long firstId, int count) {
            keyBatch.clear();
            int width = testedPositions.length;
            for (int i = 0; i < width; i++) {
                keyBatch.columns[i].appendRows(chunk.columns[testedPositions[i]], rows, 0, count);
            }
            LongVector ids = (LongVector) keyBatch.columns[width];
            ids.ensureCapacity(count);
            for (int i = 0; i < count; i++) {
                ids.values[i] = firstId + rows[i];
            }
            keyBatch.columns[width + 1].appendRows(chunk.columns[chunk.columns.length - 1], rows, 0, count);
            keyBatch.setSize(count);
            keys.append(keyBatch);
        }
    }
}
