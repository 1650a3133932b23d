package dev.sinter.files.access;

import java.io.IOException;
import java.nio.file.Path;

/** Where a write puts its files until it commits. Names are relative to the target, with slashes. */
public interface NewFiles {
    /** Where the files are to end up. */
    Path target();

    /** Tells this write's files from those of any other. */
    String id();

    /** A new file, without a buffer, and the folders above it. */
    DiskFile create(String name) throws IOException;
}
