package dev.sinter.files.access;

import dev.sinter.SinterException;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Objects;

/** Lines of text as a file that only its owner can read, and that lasts until it is closed. */
public record ScratchFile(Path path) implements AutoCloseable {
    /** Writes the lines to a new file in a folder. */
    public static ScratchFile of(Path folder, Iterator<String> lines) {
        try {
            ScratchFile file = new ScratchFile(Files.createTempFile(folder, "sinter-lines-", ".txt"));
            try (Writer out = Files.newBufferedWriter(file.path)) {
                while (lines.hasNext()) {
                    out.append(Objects.requireNonNullElse(lines.next(), "")).append('\n');
                }
            } catch (IOException | RuntimeException e) {
                file.close();
                throw e;
            }
            return file;
        } catch (IOException e) {
            throw new SinterException("58030", "Cannot write a temporary file in " + folder + ": " + e, e);
        }
    }

    @Override
    public void close() {
        try {
            Files.deleteIfExists(path);
        } catch (IOException e) {
            throw new SinterException("58030", "Cannot delete " + path + ": " + e, e);
        }
    }
}
