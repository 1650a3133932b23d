package dev.sinter.cli;

import dev.sinter.SinterException;
import dev.sinter.context.Settings;
import dev.sinter.files.access.Disk;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.write.TextWrite;
import dev.sinter.metrics.QueryListener;
import dev.sinter.metrics.QueryMetrics;
import dev.sinter.profile.ProfilePage;
import dev.sinter.session.SessionState;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Remembers what a session's last query did, and writes that as a page. */
final class Profile implements QueryListener {
    private static final Duration LISTENER_WAIT = Duration.ofSeconds(30);

    private final SessionState session;
    private volatile @Nullable QueryMetrics last;

    Profile(SessionState session) {
        this.session = session;
    }

    /** The page's path. A mistake in it is refused now, and not after a long query. */
    static Path target(String file) {
        Path path;
        try {
            path = Path.of(file);
        } catch (InvalidPathException e) {
            throw new SinterException("58030", "Cannot write " + file + ": " + e.getReason(), e);
        }
        if (file.isEmpty()) {
            throw new SinterException("22023", "The profile needs the name of a file");
        }
        if (Files.isDirectory(path)) {
            throw new SinterException("58030", "Cannot write " + file + ": it is a directory");
        }
        Path ancestor = path.toAbsolutePath().getParent();
        while (ancestor != null && !Files.exists(ancestor)) {
            ancestor = ancestor.getParent();
        }
        if (ancestor == null || !Files.isDirectory(ancestor) || !Files.isWritable(ancestor)) {
            throw new SinterException(
                    "58030", "Cannot write " + file + ": " + ancestor + " is not a writable directory");
        }
        return path;
    }

    void start() {
        session.monitor().addListener(this);
    }

    /** Keeps the last query so far, whatever runs later. */
    void stop() {
        session.monitor().awaitListeners(LISTENER_WAIT);
        session.monitor().removeListener(this);
    }

    @Override
    public void onEnd(QueryMetrics metrics) {
        // A typing mistake does not take the place of the query before it.
        if (metrics.failure() == null || metrics.root() != null) {
            last = metrics;
        }
    }

    /** The user named the path, so the settings that confine SQL to some files do not apply. */
    void write(Path path) {
        session.monitor().awaitListeners(LISTENER_WAIT);
        QueryMetrics metrics = last;
        if (metrics == null) {
            throw new SinterException("55000", "No query has run, so there is no profile to write");
        }
        new TextWrite(path, FileAccess.of(Settings.defaults())).run(() -> ProfilePage.render(metrics), new Disk());
    }
}
