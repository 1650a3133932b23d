package dev.sinter.memory;

/** What large arrays really take. G1 gives one of half a region or more whole regions to itself. */
public final class HeapSizes {
    private static final int ARRAY_HEADER_BYTES = 16;
    private static final long REGION_BYTES = regionBytes(Runtime.getRuntime().maxMemory());

    private HeapSizes() {}

    /** The heap taken by an array with this many bytes of elements. */
    public static long ofArray(long bytes) {
        long size = bytes + ARRAY_HEADER_BYTES;
        return size < REGION_BYTES / 2 ? size : (size + REGION_BYTES - 1) / REGION_BYTES * REGION_BYTES;
    }

    /** The bytes of elements that fit in as much heap as an array with this many takes anyway. */
    public static long capacity(long bytes) {
        return ofArray(bytes) - ARRAY_HEADER_BYTES;
    }

    /** G1 aims at 2,048 regions, of a power of two from 1 to 32 MB. */
    private static long regionBytes(long heapBytes) {
        long wanted = Math.max(1 << 20, Math.min(32 << 20, heapBytes / 2048));
        return Long.highestOneBit(2 * wanted - 1);
    }
}
