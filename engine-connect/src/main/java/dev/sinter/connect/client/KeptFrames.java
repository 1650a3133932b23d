package dev.sinter.connect.client;

import dev.sinter.DataFrame;
import dev.sinter.SinterException;
import dev.sinter.TableInfo;
import dev.sinter.connect.proto.Catalog;
import dev.sinter.connect.proto.Relation;
import dev.sinter.connect.proto.StorageLevel;
import dev.sinter.types.Schema;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** What outlasts a request: checkpoints, storage levels, the tables that calls have made, and JDBC's columns. Thread-safe. */
public final class KeptFrames {
    /** What {@code cache()} stands for in Spark. */
    public static final StorageLevel DEFAULT_LEVEL = StorageLevel.newBuilder()
            .setUseDisk(true)
            .setUseMemory(true)
            .setDeserialized(true)
            .setReplication(1)
            .build();

    private static final StorageLevel NO_LEVEL =
            StorageLevel.newBuilder().setReplication(1).build();

    private static final int MOST_NOTED_READS = 64;

    /** The engine keeps rows in one way, so a level is only noted for the client that asks for it again. */
    private record Persisted(DataFrame rows, StorageLevel level) {}

    /** Stored rows, and how the client had divided them. */
    public record Checkpoint(DataFrame rows, @Nullable AskedPartitioning partitioning) {}

    private final Map<String, Checkpoint> checkpoints = new ConcurrentHashMap<>();
    private final List<Persisted> persisted = new CopyOnWriteArrayList<>();
    private final Map<TableInfo, StorageLevel> tableLevels = new ConcurrentHashMap<>();
    private final Map<Long, Catalog> creations = new ConcurrentHashMap<>();
    private final Map<Relation, Schema> columns = new ConcurrentHashMap<>();

    /** Gives the id by which the client will name it. */
    public String addCheckpoint(Checkpoint rows) {
        String id = UUID.randomUUID().toString();
        checkpoints.put(id, rows);
        return id;
    }

    public Checkpoint checkpoint(String id) {
        Checkpoint rows = checkpoints.get(id);
        if (rows == null) {
            throw new SinterException("42704", "This session has no checkpoint with the id " + id);
        }
        return rows;
    }

    public void removeCheckpoint(String id) {
        checkpoints.remove(id);
    }

    /** As in Spark, rows that are persisted already keep their level. */
    public synchronized void persist(DataFrame rows, StorageLevel level) {
        if ((level.getUseMemory() || level.getUseDisk()) && !isCached(rows)) {
            persisted.removeIf(known -> !isCached(known.rows()));
            rows.cache();
            persisted.add(new Persisted(rows, level));
        }
    }

    public synchronized void unpersist(DataFrame rows) {
        rows.unpersist();
        persisted.removeIf(known -> !isCached(known.rows()));
    }

    public StorageLevel levelOf(DataFrame rows) {
        if (!isCached(rows)) {
            return NO_LEVEL;
        }
        return persisted.stream()
                .filter(known -> known.rows().sameSemantics(rows))
                .map(Persisted::level)
                .findFirst()
                .orElse(DEFAULT_LEVEL);
    }

    public void noteLevel(TableInfo cached, StorageLevel level) {
        tableLevels.put(cached, level);
    }

    public StorageLevel levelOf(TableInfo cached) {
        return tableLevels.getOrDefault(cached, DEFAULT_LEVEL);
    }

    /** The call that makes a table is also the DataFrame that reads it, so the client sends it again for each action. */
    public void noteCreated(Relation call) {
        if (call.getCommon().hasPlanId()) {
            creations.put(call.getCommon().getPlanId(), call.getCatalog());
        }
    }

    public boolean hasCreated(Relation call) {
        return call.getCommon().hasPlanId()
                && call.getCatalog().equals(creations.get(call.getCommon().getPlanId()));
    }

    /** Without a plan id, the same message may be another DataFrame, which must see its table as it is then. */
    public void noteColumns(Relation read, Schema loaded) {
        if (columns.size() >= MOST_NOTED_READS) {
            columns.clear();
        }
        if (read.getCommon().hasPlanId()) {
            columns.put(read, loaded);
        }
    }

    public @Nullable Schema columnsOf(Relation read) {
        return columns.get(read);
    }

    private static boolean isCached(DataFrame rows) {
        return rows.storageLevel() != dev.sinter.StorageLevel.NONE;
    }
}
