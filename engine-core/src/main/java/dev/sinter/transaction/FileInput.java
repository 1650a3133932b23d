package dev.sinter.transaction;

import dev.sinter.context.Cancellation;
import java.nio.file.Path;

/** Files that a statement has read. Other processes change them too, so only listing them again tells if they have. */
public interface FileInput {
    /** Whether any of the files has changed, come or gone. */
    boolean hasChanged(Cancellation cancellation);

    /** As {@link #hasChanged}, for the files at or below a write's target, whose path has no links. */
    boolean hasChangedIn(Path target, Cancellation cancellation);

    /** Whether {@link #hasChangedIn} has found a change, so that rows which were kept of these files are of no use. */
    boolean isOutdated();
}
