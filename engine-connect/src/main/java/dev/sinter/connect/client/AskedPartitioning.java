package dev.sinter.connect.client;

import dev.sinter.Column;
import dev.sinter.expression.Attribute;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a client has asked for rows to be divided. The engine divides its work as it likes, so only
 * {@code spark_partition_id()} and functions of whole partitions tell of this.
 *
 * @param count 0 if the client has given none
 * @param number a whole number whose remainder by {@code count} is a row's partition, or null if rows are dealt in turn
 * @param keys null unless rows with equal keys share a partition
 */
public record AskedPartitioning(
        int count, @Nullable Column number, @Nullable Keys keys) {
    /**
     * What a partition's rows were chosen by.
     *
     * @param read the attributes that the columns meant then
     * @param order empty unless the partitions are still runs of the rows in this order
     * @param parted whether the engine has since moved rows with equal keys apart
     */
    public record Keys(List<Column> columns, Set<Attribute> read, List<Column> order, boolean parted) {}

    /** After a sort of all rows or a checkpoint, whose result has these attributes for those of the keys. */
    public AskedPartitioning parted(Set<Attribute> read) {
        return keys == null
                ? this
                : new AskedPartitioning(count, number, new Keys(keys.columns, read, List.of(), true));
    }
}
