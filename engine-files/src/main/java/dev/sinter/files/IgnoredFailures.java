package dev.sinter.files;

import dev.sinter.SinterException;
import java.io.Serializable;
import java.nio.file.NoSuchFileException;

/** The failures of single files that the user asked to pass over. */
record IgnoredFailures(boolean missingFiles, boolean corruptFiles) implements Serializable {
    boolean ignores(SinterException failure) {
        return failure.getCause() instanceof NoSuchFileException ? missingFiles : corruptFiles && isCorruption(failure);
    }

    /** Whether a file's content is at fault, rather than the query, an option or a limit. */
    static boolean isCorruption(SinterException failure) {
        String state = failure.sqlState();
        return failure.isDataError() || state.equals("XX001") || (state.startsWith("58") && failure.getCause() == null);
    }
}
