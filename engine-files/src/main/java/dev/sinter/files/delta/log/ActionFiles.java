package dev.sinter.files.delta.log;

import dev.sinter.SinterException;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.access.Disk;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.format.FileFormat;
import dev.sinter.files.format.FileFormats;
import dev.sinter.files.format.FormatRequest;
import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the actions in the files of a log, one at a time. */
final class ActionFiles {
    private static final Set<String> IN_CHECKPOINTS =
            Set.of("add", "remove", "protocol", "metaData", "txn", "domainMetadata", "sidecar");

    private ActionFiles() {}

    /** Reads a file of JSON lines, and says whether it is there. */
    static boolean readJson(Path file, FileAccess access, Consumer<LogAction> actions) {
        access.check(file);
        boolean[] any = {false};
        try (InputStream in = Files.newInputStream(file)) {
            JsonObject.parseAll(in, line -> {
                any[0] = true;
                hand(line, actions);
            });
        } catch (NoSuchFileException e) {
            return false;
        } catch (IOException e) {
            throw DataFile.failure(file, e);
        } catch (IllegalArgumentException e) {
            throw damaged(file, String.valueOf(e.getMessage()));
        }
        if (!any[0]) {
            throw damaged(file, "it is empty");
        }
        return true;
    }

    /** Reads the files of one checkpoint, and the sidecars that they name. */
    static void readCheckpoint(List<Path> files, FileAccess access, QueryContext context, Consumer<LogAction> actions) {
        for (Path file : files) {
            List<Path> sidecars = new ArrayList<>();
            Consumer<LogAction> noting = action -> {
                if (action.kind().equals("sidecar")) {
                    sidecars.add(LogPaths.resolve(
                            file.resolveSibling("_sidecars"), action.fields().text("path")));
                } else {
                    actions.accept(action);
                }
            };
            if (!Disk.name(file).endsWith(".json")) {
                readParquet(file, access, context, noting);
            } else if (!readJson(file, access, noting)) {
                throw DataFile.failure(file, new NoSuchFileException(file.toString()));
            }
            for (Path sidecar : sidecars) {
                readParquet(sidecar, access, context, actions);
            }
        }
    }

    private static void hand(JsonObject line, Consumer<LogAction> actions) {
        for (Map.Entry<String, @Nullable Object> member : line.members().entrySet()) {
            if (member.getValue() instanceof Map
                    || (member.getValue() != null && IN_CHECKPOINTS.contains(member.getKey()))) {
                actions.accept(LogAction.of(member.getKey(), JsonObject.from(member.getValue())));
            }
        }
    }

    private static void readParquet(Path path, FileAccess access, QueryContext context, Consumer<LogAction> actions) {
        access.check(path);
        DataFile file = DataFile.of(path);
        FileOptions options = new FileOptions(Map.of("truncateNanos", "true"));
        FileFormat format = FileFormats.named("parquet", "reading")
                .reader(new FormatRequest(options, ZoneOffset.UTC, false, false));
        Schema schema = format.infer(file, context);
        List<Integer> ordinals = new ArrayList<>();
        for (int i = 0; i < schema.size(); i++) {
            if (IN_CHECKPOINTS.contains(schema.field(i).name())) {
                ordinals.add(i);
            }
        }
        BatchSource source = format.open(file, schema).read(ordinals, List.of(), context);
        BatchIterator rows = source.newIterator();
        try {
            for (int morsel = 0; morsel < source.morsels(); morsel++) {
                rows.open(morsel);
                for (ColumnarBatch batch = rows.next(); batch != null; batch = rows.next()) {
                    for (int row = 0; row < batch.size; row++) {
                        for (int i = 0; i < ordinals.size(); i++) {
                            Object fields = JsonValues.read(batch.columns[i], row);
                            if (fields != null) {
                                actions.accept(LogAction.of(
                                        schema.field(ordinals.get(i)).name(), JsonObject.from(fields)));
                            }
                        }
                    }
                }
            }
        } catch (IllegalArgumentException e) {
            throw damaged(path, String.valueOf(e.getMessage()));
        } finally {
            rows.close();
        }
    }

    static SinterException damaged(Path file, String cause) {
        return new SinterException("58030", "The Delta log's file " + file + " is damaged: " + cause);
    }
}
