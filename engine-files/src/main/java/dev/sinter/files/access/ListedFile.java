package dev.sinter.files.access;

import java.util.List;

/** A file of a table, with the names of the {@code key=value} folders that lead to it, outermost first. */
public record ListedFile(DataFile file, List<String> folders) {}
