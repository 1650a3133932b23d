package dev.sinter.catalog;

import dev.sinter.context.Settings;
import dev.sinter.table.RemoteTable;
import java.util.List;

/** A table or view of an {@link ExternalCatalog}. Only its own engine can read it. */
public interface ExternalTable extends RemoteTable {
    List<String> fullName();

    /** The names of the columns by which it is partitioned, outermost first. */
    List<String> partitionColumns();

    /** Makes its engine forget what it knows of the table's files. */
    void refresh(Settings reader);
}
