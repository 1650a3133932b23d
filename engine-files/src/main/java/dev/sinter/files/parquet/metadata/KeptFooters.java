package dev.sinter.files.parquet.metadata;

import dev.sinter.files.access.DataFile;
import java.lang.ref.SoftReference;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The footers that were read last, so that a later query need not parse them again. They take a small, fixed share of the
 * heap, and the collector may take them back. Thread-safe.
 */
public final class KeptFooters {
    private record Kept(SoftReference<Footer> footer, long bytes) {}

    private final long mostBytes;

    /** The least lately used first. */
    private final Map<Path, Kept> kept = new LinkedHashMap<>(16, 0.75f, true);

    private long bytes;

    public KeptFooters() {
        this(Runtime.getRuntime().maxMemory() / 128);
    }

    KeptFooters(long mostBytes) {
        this.mostBytes = mostBytes;
    }

    /**
     * A file's footer as it is now.
     *
     * @param held one that the caller has, which may be this file's and too large to be kept here
     */
    public Footer read(DataFile file, @Nullable Footer held) {
        Footer known = held != null && held.file().equals(file) ? held : find(file.path());
        Footer footer = Footer.read(file, known);
        keep(footer);
        return footer;
    }

    private synchronized @Nullable Footer find(Path path) {
        Kept entry = kept.get(path);
        return entry == null ? null : entry.footer().get();
    }

    private synchronized void keep(Footer footer) {
        Path path = footer.file().path();
        Kept before = kept.remove(path);
        bytes -= before == null ? 0 : before.bytes();
        // A path into an archive would keep all of that archive's index.
        if (footer.heapBytes() > mostBytes || !path.getFileSystem().equals(FileSystems.getDefault())) {
            return;
        }
        kept.put(path, new Kept(new SoftReference<>(footer), footer.heapBytes()));
        bytes += footer.heapBytes();
        while (bytes > mostBytes) {
            Iterator<Kept> oldest = kept.values().iterator();
            bytes -= oldest.next().bytes();
            oldest.remove();
        }
    }
}
