package dev.sinter.files.write;

import dev.sinter.files.access.Disk;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.access.Staging;
import dev.sinter.query.QueryContext;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.nio.file.ReadOnlyFileSystemException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What all writes to a path share: its staging, and failures of the disk as errors that name the path. */
final class StagedWrite {

    /** A step that touches the disk. */
    interface Step<T> {
        T run() throws IOException;
    }

    private final Path path;
    private final Disk disk;
    private @Nullable Staging staging;
    private @Nullable Closeable files;

    StagedWrite(Path path, Disk disk) {
        this.path = path;
        this.disk = disk;
    }

    <T> T onDisk(Step<T> step) {
        try {
            return step.run();
        } catch (IOException | UncheckedIOException | ReadOnlyFileSystemException e) {
            throw Disk.failure(path, e);
        }
    }

    /** Claims a place to write in, and looks at the target. */
    <T> T begin(QueryContext context, Staging.Decision<T> decision) {
        return onDisk(() -> {
            staging = new Staging(path, disk, FileAccess.of(context.settings()), context.cancellation());
            return staging.begin(decision);
        });
    }

    Staging staging() {
        return Objects.requireNonNull(staging, "not begun");
    }

    /** Notes what {@link #abort} must close before it deletes the staged files. */
    <T extends Closeable> T opened(T open) {
        files = open;
        return open;
    }

    void abort() {
        Staging staged = staging;
        Closeable open = files;
        staging = null;
        files = null;
        try (staged) {
            if (open != null) {
                open.close();
            }
        } catch (IOException e) {
            // Only a failure leaves files open, and that is the one to report.
            System.getLogger("dev.sinter.files")
                    .log(System.Logger.Level.DEBUG, "An abandoned file of " + path + " could not be closed", e);
        }
    }
}
