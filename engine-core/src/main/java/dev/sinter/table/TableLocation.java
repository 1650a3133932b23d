package dev.sinter.table;

import java.nio.file.Path;

/** A file or folder that holds all of a table's rows, and the name of their format in lower case. */
public record TableLocation(String format, Path path) {}
