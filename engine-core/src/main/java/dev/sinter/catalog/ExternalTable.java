package dev.sinter.catalog;

import dev.sinter.context.Settings;
import dev.sinter.source.Table;
import java.util.List;

/** A table or view of an {@link ExternalCatalog}. Only its own engine can read it. */
public interface ExternalTable extends Table {
    List<String> fullName();

    /** Refuses a session whose settings forbid it the table's rows. */
    void checkAccess(Settings reader);

    /** Makes its engine forget what it knows of the table's files. */
    void refresh(Settings reader);
}
