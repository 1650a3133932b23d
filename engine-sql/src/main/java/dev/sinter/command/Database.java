package dev.sinter.command;

import dev.sinter.context.Cancellation;
import dev.sinter.table.Table;
import dev.sinter.table.UniqueKey;
import dev.sinter.types.Schema;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What commands and sessions need of a database in a folder. Changes to its rows and its catalog reach it when they commit. */
public interface Database {
    /** An empty table, which lasts if it enters the catalog. */
    Table newTable(String name, Schema schema, List<String> partitionColumns, List<UniqueKey> keys);

    /** The folder of one of its own tables, or null for any other table. */
    @Nullable
    Path folderOf(Table table);

    /** Publishes all commits so far in the tables' folders. With {@code purge} it leaves no deleted row on the disk. */
    void checkpoint(boolean purge, Cancellation cancellation);

    /** Copies the database as it is now to a folder that is empty or missing. */
    void backUp(Path target, Cancellation cancellation);

    /** Makes a checkpoint and frees the folder. Every commit is safe whatever fails here, so failures are only logged. */
    void close();
}
