package dev.sinter.files.delta.log;

import dev.sinter.files.access.DataFile;
import dev.sinter.files.access.FileAccess;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.SoftReference;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The snapshots that this process read last, which the collector may take back. Each is given out only while the log's file
 * from which it was last read is still the same, since a table may be deleted and made again. Thread-safe.
 */
final class KeptSnapshots {
    private static final int MOST = 128;

    /** A commit begins with its time and its id. */
    private static final int HEAD_BYTES = 1024;

    /** The least lately used first. */
    private final Map<Key, SoftReference<Kept>> kept = new LinkedHashMap<>(16, 0.75f, true);

    /** The version is -1 for a table's newest. */
    private record Key(Path root, long version) {}

    private record Kept(DeltaSnapshot snapshot, Stamp stamp) {}

    /** Tells a file from another that takes its place, even within one tick of the file system's clock. */
    record Stamp(DataFile file, String head) {
        /** Null if the file is gone. */
        static @Nullable Stamp of(Path path, FileAccess access) {
            access.check(path);
            try (InputStream in = Files.newInputStream(path)) {
                return new Stamp(DataFile.of(path), new String(in.readNBytes(HEAD_BYTES), StandardCharsets.ISO_8859_1));
            } catch (NoSuchFileException e) {
                return null;
            } catch (IOException e) {
                throw DataFile.failure(path, e);
            }
        }
    }

    @Nullable
    DeltaSnapshot find(Path root, long version, FileAccess access) {
        Kept found;
        synchronized (this) {
            SoftReference<Kept> reference = kept.get(new Key(root, version));
            found = reference == null ? null : reference.get();
        }
        return found != null && found.stamp.equals(Stamp.of(found.stamp.file.path(), access)) ? found.snapshot : null;
    }

    /** The stamp must be from before the file was read. */
    synchronized void keep(long version, DeltaSnapshot snapshot, Stamp stamp) {
        kept.put(new Key(snapshot.root(), version), new SoftReference<>(new Kept(snapshot, stamp)));
        if (kept.size() > MOST) {
            kept.remove(kept.keySet().iterator().next());
        }
    }
}
