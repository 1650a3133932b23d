package dev.sinter;

/**
 * What {@link Dataset#persist(StorageLevel)} takes, spelt as a Spark job in Java spells it. Each level but
 * {@link #NONE} keeps compressed columns in memory.
 */
@SuppressWarnings("checkstyle:MethodName")
public enum StorageLevel {
    NONE,
    MEMORY_ONLY,
    MEMORY_AND_DISK;

    public static StorageLevel NONE() {
        return NONE;
    }

    public static StorageLevel MEMORY_ONLY() {
        return MEMORY_ONLY;
    }

    public static StorageLevel MEMORY_AND_DISK() {
        return MEMORY_AND_DISK;
    }

    public static StorageLevel MEMORY_ONLY_SER() {
        return MEMORY_ONLY;
    }

    public static StorageLevel MEMORY_AND_DISK_SER() {
        return MEMORY_AND_DISK;
    }

    public static StorageLevel DISK_ONLY() {
        return MEMORY_AND_DISK;
    }
}
