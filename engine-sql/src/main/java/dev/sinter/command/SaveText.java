package dev.sinter.command;

import dev.sinter.files.access.Disk;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.write.TextWrite;
import java.nio.file.Path;
import java.util.function.Supplier;

/** Writes a text as a file, under a session's settings. */
public final class SaveText {
    private SaveText() {}

    /** A path that cannot be written is refused before the text is asked for. */
    public static void to(Path path, Environment session, Supplier<String> text) {
        new TextWrite(path, FileAccess.of(session.settings())).run(text, new Disk());
        session.catalog().watches().written(path);
    }
}
