package dev.sinter.spark.result;

import dev.sinter.SinterException;
import dev.sinter.spark.query.SparkQuery;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.SparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.SQLExecution;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;

/**
 * A result's chunks in order. Partitions are computed in rounds of one job each, only when the reader has used up the
 * last round, so an idle reader holds no core. Rounds grow while their results are small.
 */
final class ChunkStream {
    /** The most that one round brings to the driver. */
    private static final long ROUND_BYTES = 16L << 20;

    private static final int GROWTH = 16;
    private static final int MOST_PARTITIONS = 1024;
    private static final int MOST_RETRIES = 3;

    private final SparkQuery query;
    private final SparkContext spark;
    private final RDD<InternalRow> rows;
    private final long mostRows;
    private final int partitions;
    private final Deque<PackedPartition> ready = new ArrayDeque<>();

    /** The RDD ids under which executors may hold blocks. */
    private final Set<Integer> owners = ConcurrentHashMap.newKeySet();

    private int roundSize;
    private int computed;
    private int nextChunk;

    /** Runs the first round, so it must be made inside {@link SparkQuery#call}. */
    ChunkStream(SparkQuery query, RDD<InternalRow> rows, long mostRows) {
        this.query = query;
        this.rows = rows;
        this.mostRows = mostRows;
        spark = rows.sparkContext();
        partitions = rows.getNumPartitions();
        roundSize = spark.defaultParallelism();
        query.onClose(() -> List.copyOf(owners).forEach(this::free));
        if (partitions > 0) {
            ready.addAll(nextRound());
        }
    }

    double progress() {
        return partitions == 0 ? 1 : (double) computed / partitions;
    }

    byte @Nullable [] next() {
        while (true) {
            PackedPartition partition = ready.peek();
            if (partition == null) {
                if (computed == partitions) {
                    return null;
                }
                ready.addAll(query.call(this::nextRound));
            } else if (nextChunk < partition.returned()) {
                return partition.returned(nextChunk++);
            } else if (nextChunk < partition.chunks()) {
                byte[] chunk = query.call(this::fetch);
                if (chunk != null) {
                    nextChunk++;
                    return chunk;
                }
            } else {
                free(ready.remove().owner());
                nextChunk = 0;
            }
        }
    }

    private List<PackedPartition> nextRound() {
        int count = Math.min(roundSize, partitions - computed);
        List<PackedPartition> round = run(computed, count);
        computed += count;
        long bytes = 0;
        for (PackedPartition partition : round) {
            bytes += partition.hasBlocks() ? ROUND_BYTES : partition.returnedBytes();
        }
        long fitting = count * ROUND_BYTES / Math.max(1, 2 * bytes);
        long wanted = Math.min(fitting, Math.min(MOST_PARTITIONS, (long) count * GROWTH));
        roundSize = (int) Math.max(spark.defaultParallelism(), wanted);
        return round;
    }

    private List<PackedPartition> run(int first, int count) {
        int[] ids = new int[count];
        List<Object> wanted = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            ids[i] = spark.newRddId();
            owners.add(ids[i]);
            wanted.add(first + i);
        }
        PackPartition task = new PackPartition(first, ids, ROUND_BYTES / count, mostRows);
        ClassTag<byte[][]> tag = ClassTag.apply(byte[][].class);
        byte[][][] results = (byte[][][]) SQLExecution.withSQLConfPropagated(
                query.spark(),
                () -> spark.runJob(
                        rows, task, CollectionConverters.asScala(wanted).toSeq(), tag));
        List<PackedPartition> round = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            round.add(new PackedPartition(first + i, ids[i], results[i]));
            if (!round.get(i).hasBlocks()) {
                owners.remove(ids[i]);
            }
        }
        return round;
    }

    /** The next chunk. If an executor took it along, the partition is computed again, and may then have none left. */
    private byte @Nullable [] fetch() {
        for (int retries = 0; ; retries++) {
            PackedPartition partition = ready.element();
            if (nextChunk == partition.chunks()) {
                return null;
            }
            byte[] chunk = nextChunk < partition.returned()
                    ? partition.returned(nextChunk)
                    : partition.fetch(nextChunk, spark.env().blockManager());
            if (chunk != null) {
                return chunk;
            }
            PackedPartition again =
                    retries < MOST_RETRIES ? run(partition.index(), 1).get(0) : null;
            if (again == null || !partition.agreesWith(again, nextChunk)) {
                throw new SinterException(
                        "58000",
                        "An executor was lost with rows that were being read, and they could not be computed again in"
                                + " the same order");
            }
            free(ready.remove().owner());
            ready.push(again);
        }
    }

    private void free(int owner) {
        if (owners.remove(owner) && !spark.isStopped()) {
            spark.env().blockManager().master().removeRdd(owner, false);
        }
    }
}
