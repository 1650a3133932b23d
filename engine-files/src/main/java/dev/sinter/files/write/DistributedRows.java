package dev.sinter.files.write;

import dev.sinter.storage.RowSupply;
import java.util.List;

/** A query whose rows arise in other processes, where they can be written without passing through this one. */
public interface DistributedRows extends RowSupply {
    /** Runs the query, with the writer on each share of its rows. Gives one result for each, in the rows' order. */
    List<WrittenParts> writeInPlace(PartWriter writer);
}
