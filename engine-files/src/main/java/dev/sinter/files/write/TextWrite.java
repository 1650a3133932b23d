package dev.sinter.files.write;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.files.access.Disk;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.access.Staging;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.ReadOnlyFileSystemException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Writes a text as one file in UTF-8, in the place of any file that is there. */
public record TextWrite(Path path, FileAccess access) {
    /** Asks for the text only when the path has proved writable, since making it may take long. */
    public void run(Supplier<String> text, Disk disk) {
        try (Staging staging = new Staging(path, disk, access, new Cancellation())) {
            staging.begin(this::replaced);
            byte[] bytes = text.get().getBytes(StandardCharsets.UTF_8);
            try (OutputStream file = staging.create("")) {
                file.write(bytes);
            }
            staging.commit(target -> Optional.of(replaced(target)));
        } catch (IOException | ReadOnlyFileSystemException e) {
            throw Disk.failure(path, e);
        }
    }

    private List<String> replaced(Path target) {
        if (!Disk.exists(target)) {
            return List.of();
        }
        if (!Disk.isFile(target)) {
            throw new SinterException("42K04", "The path " + path + " already exists, and is not a file")
                    .named("PATH_ALREADY_EXISTS", "outputPath", path.toString());
        }
        return List.of("");
    }
}
