package dev.sinter.source;

import dev.sinter.types.Schema;

/** Something that queries read by name, and whose rows may change between them. */
public interface Table {
    Schema schema();

    /** The rows as they are now. A query takes one snapshot of each table and keeps it. */
    TableSource snapshot();
}
