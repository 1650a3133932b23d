package dev.sinter.table;

import dev.sinter.types.AtomicType;
import dev.sinter.types.Field;
import java.util.Locale;

/** What a scan of files can tell about each row besides its values, in the order in which a source adds these columns. */
public enum FileProperty {
    /** As {@code file:///data/a.csv}. */
    URI(AtomicType.STRING),
    /** As {@code file:/data/a.csv}, which is how Spark's {@code _metadata} spells it. */
    FILE_PATH(AtomicType.STRING),
    FILE_NAME(AtomicType.STRING),
    FILE_SIZE(AtomicType.LONG),
    /** A whole file is one block, however its reading is shared out. */
    FILE_BLOCK_START(AtomicType.LONG),
    FILE_BLOCK_LENGTH(AtomicType.LONG),
    FILE_MODIFICATION_TIME(AtomicType.TIMESTAMP),
    /** The row's position in its file, from 0. The only one that differs within a file, and only some formats have it. */
    ROW_INDEX(AtomicType.LONG);

    private final AtomicType type;

    FileProperty(AtomicType type) {
        this.type = type;
    }

    /** Its place among the columns that a source adds. */
    @SuppressWarnings("EnumOrdinal")
    public int position() {
        return ordinal();
    }

    public Field field() {
        return new Field(name().toLowerCase(Locale.ROOT), type);
    }
}
