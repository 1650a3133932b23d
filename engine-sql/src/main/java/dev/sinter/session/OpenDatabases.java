package dev.sinter.session;

import dev.sinter.SinterException;
import dev.sinter.command.StoredFiles;
import dev.sinter.context.Cancellation;
import dev.sinter.context.Settings;
import dev.sinter.database.FolderDatabase;
import dev.sinter.database.Workplace;
import dev.sinter.query.QueryContext;
import dev.sinter.table.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The databases that this process has open, by their real paths. Each is closed with the last of its sessions. */
public final class OpenDatabases {
    private static final Map<Path, SharedState> OPEN = new ConcurrentHashMap<>();

    private OpenDatabases() {}

    /** A new session on the database in a folder, which is opened or made if need be. */
    public static SessionState open(Path folder, @Nullable RemoteEngine remote, Map<String, String> changed) {
        Settings settings = Settings.defaults();
        for (Map.Entry<String, String> setting : changed.entrySet()) {
            settings = settings.with(setting.getKey(), setting.getValue());
        }
        Path real = FolderDatabase.locate(folder);
        while (true) {
            SharedState shared = OPEN.computeIfAbsent(real, absent -> new SharedState(remote));
            // Opening and closing hold this lock too, so a database that is closing is waited for.
            synchronized (shared) {
                if (shared.hasEnded()) {
                    continue;
                }
                if (shared.database() == null) {
                    shared.open(real, new OwnSession(settings), () -> OPEN.remove(real));
                } else if (!Objects.equals(remote, shared.remote())) {
                    throw new SinterException(
                            "55006", "The database " + real + " is open in a session that runs its queries elsewhere");
                }
                try {
                    return SessionState.sharing(shared, changed);
                } finally {
                    shared.endIfUnheld();
                }
            }
        }
    }

    /** Whether a session is on the database in a folder. */
    public static boolean isOf(Path folder, SessionState session) {
        SharedState shared = OPEN.get(FolderDatabase.locate(folder));
        return shared != null && Objects.equals(shared.database(), session.database());
    }

    /** It has the threads and the folder for spills of the session that opened the database. */
    private static final class OwnSession implements Workplace {
        private final SessionState session;

        OwnSession(Settings first) {
            Map<String, String> settings = first.toMap();
            settings.keySet().retainAll(List.of("threads", "temp_directory"));
            session = new SessionState(settings);
        }

        @Override
        public QueryContext newContext() {
            return session.newContext(new Cancellation());
        }

        @Override
        public Table open(StoredFiles table, Map<String, String> settings) {
            try (SessionState reader = session.newSession(settings)) {
                return table.open(reader);
            }
        }

        @Override
        public void close() {
            session.close();
        }
    }
}
