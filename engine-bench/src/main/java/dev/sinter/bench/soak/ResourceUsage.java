package dev.sinter.bench.soak;

import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;

/** What the process holds after a full collection. */
record ResourceUsage(int queries, long heap, long metaspace, long threads, long files) {
    static final String HEADER = "| Queries | Heap, MB | Metaspace, MB | Threads | Open files |\n|--:|--:|--:|--:|--:|";

    private static final long MB = 1 << 20;

    static ResourceUsage take(int queries) {
        System.gc();
        long metaspace = 0;
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            metaspace += pool.getName().equals("Metaspace") ? pool.getUsage().getUsed() : 0;
        }
        return new ResourceUsage(
                queries,
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed(),
                metaspace,
                ManagementFactory.getThreadMXBean().getThreadCount(),
                ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                        ? unix.getOpenFileDescriptorCount()
                        : 0);
    }

    /** Whether the last sample exceeds by no more than noise the most that the first half, with its warm-up, reached. */
    static boolean areFlat(List<ResourceUsage> samples) {
        return growth(samples, ResourceUsage::heap) <= 4 * MB
                && growth(samples, ResourceUsage::metaspace) <= 4 * MB
                && growth(samples, ResourceUsage::threads) <= 8
                && growth(samples, ResourceUsage::files) <= 4;
    }

    String row() {
        return String.format(
                Locale.ROOT,
                "| %,d | %.1f | %.1f | %d | %d |",
                queries,
                (double) heap / MB,
                (double) metaspace / MB,
                threads,
                files);
    }

    private static long growth(List<ResourceUsage> samples, ToLongFunction<ResourceUsage> measure) {
        long early = samples.subList(0, samples.size() / 2 + 1).stream()
                .mapToLong(measure)
                .max()
                .orElse(0);
        return measure.applyAsLong(samples.get(samples.size() - 1)) - early;
    }
}
