package dev.sinter.files.delta.write;

import dev.sinter.files.access.Disk;
import dev.sinter.files.access.DiskFile;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.access.LastingFiles;
import dev.sinter.files.delta.log.AddFile;
import dev.sinter.files.delta.log.DeltaSnapshot;
import dev.sinter.files.delta.log.JsonObject;
import dev.sinter.files.delta.log.LogAction;
import dev.sinter.files.delta.log.OtherAction;
import dev.sinter.files.delta.log.RemoveFile;
import dev.sinter.files.delta.log.TableMetadata;
import dev.sinter.files.format.BlockOutput;
import dev.sinter.files.format.FileEncoding;
import dev.sinter.files.format.RowWriter;
import dev.sinter.files.parquet.write.ParquetWriterFormat;
import dev.sinter.query.QueryContext;
import dev.sinter.types.Schema;
import dev.sinter.vector.ColumnarBatch;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes all that a snapshot holds as one Parquet file in the log, so that readers need not replay what came before. */
public final class CheckpointWriter {
    private static final String POINTER = "_last_checkpoint";
    private static final int INTERVAL = 10;

    private CheckpointWriter() {}

    /** Whether the table's interval asks for a checkpoint at this version. */
    public static boolean isDue(DeltaSnapshot snapshot) {
        return isDue(snapshot.metadata(), snapshot.version());
    }

    static boolean isDue(TableMetadata table, long version) {
        int interval = TableProperties.number(table, "delta.checkpointInterval", INTERVAL);
        return version > 0 && version % Math.max(1, interval) == 0;
    }

    /** Writes and forces the checkpoint, and then {@code _last_checkpoint}. */
    public static void write(DeltaSnapshot snapshot, QueryContext context) {
        LastingFiles place = new LastingFiles(snapshot.root(), FileAccess.of(context.settings()));
        Path log = place.target().resolve(LogWriter.FOLDER);
        String name = LogWriter.padded(snapshot.version()) + ".checkpoint.parquet";
        boolean second = snapshot.protocol().features().contains("v2Checkpoint");
        List<LogAction> actions = actionsOf(snapshot, second);
        try {
            String draft = LogWriter.hidden(name);
            try (DiskFile file = place.create(draft)) {
                encode(actions, CheckpointRows.schema(second), file, context);
            }
            long bytes = Files.size(place.target().resolve(draft));
            replace(place.target().resolve(draft), log, name);
            JsonObject pointer = JsonObject.of(
                    "version",
                    snapshot.version(),
                    "size",
                    (long) actions.size(),
                    "sizeInBytes",
                    bytes,
                    "numOfAddFiles",
                    (long) snapshot.files().size());
            byte[] line = (pointer.json() + "\n").getBytes(StandardCharsets.UTF_8);
            replace(place.write(LogWriter.hidden(POINTER), line), log, POINTER);
        } catch (IOException | UncheckedIOException e) {
            throw Disk.failure(log.resolve(name), e);
        } finally {
            place.discard();
        }
    }

    private static void replace(Path draft, Path log, String name) throws IOException {
        // Hadoop keeps a checksum beside each file that it writes, and would refuse the new bytes by it.
        Files.deleteIfExists(log.resolve("." + name + ".crc"));
        Files.move(draft, log.resolve(name), StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
        LastingFiles.forceFolder(log);
    }

    private static List<LogAction> actionsOf(DeltaSnapshot snapshot, boolean second) {
        List<LogAction> actions = new ArrayList<>(List.of(snapshot.protocol(), snapshot.metadata()));
        if (second) {
            actions.add(new OtherAction("checkpointMetadata", JsonObject.of("version", snapshot.version())));
        }
        actions.addAll(snapshot.transactions().values());
        actions.addAll(snapshot.domains().values());
        for (AddFile file : snapshot.files()) {
            actions.add(file.with(file.deletionVector(), file.stats(), false));
        }
        long expired = System.currentTimeMillis()
                - TableProperties.fileRetention(snapshot.metadata()).toMillis();
        for (RemoveFile tombstone : snapshot.tombstones()) {
            if (tombstone.deletionTimestamp() != null && tombstone.deletionTimestamp() > expired) {
                actions.add(tombstone);
            }
        }
        return actions;
    }

    private static void encode(List<LogAction> actions, Schema schema, DiskFile file, QueryContext context)
            throws IOException {
        // Some readers of logs know only the first version's encodings.
        FileOptions options = new FileOptions(Map.of("parquet.writer.version", "v1"));
        FileEncoding encoding = new ParquetWriterFormat(options).encoding(schema);
        OutputStream out = new BufferedOutputStream(file, 64 << 10);
        Blocks blocks = new Blocks(out);
        blocks.adopt(encoding.head());
        blocks.endBlock(0, null);
        RowWriter writer = encoding.newWriter(blocks, context);
        try {
            ColumnarBatch batch = ColumnarBatch.of(schema.types(), 0);
            for (int i = 0; i < actions.size(); i++) {
                CheckpointRows.append(actions.get(i), schema, batch);
                if (batch.size == ColumnarBatch.ROWS || i == actions.size() - 1) {
                    context.cancellation().check();
                    writer.write(batch, 0, batch.size);
                    batch.clear();
                }
            }
            writer.endBlock();
        } finally {
            writer.release();
        }
        encoding.writeTail(blocks.entries, actions.size(), out);
        out.flush();
    }

    /** Blocks that go straight into one file. */
    private static final class Blocks extends BlockOutput {
        final List<byte[]> entries = new ArrayList<>();
        private final OutputStream out;
        private long start;
        private long end;

        Blocks(OutputStream out) {
            this.out = out;
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            try {
                out.write(bytes, offset, length);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            end += length;
        }

        @Override
        public boolean isFull() {
            return false;
        }

        @Override
        public void endBlock(int rows, @Nullable Entry entry) {
            if (entry != null) {
                entries.add(entry.at(start));
            }
            start = end;
        }
    }
}
