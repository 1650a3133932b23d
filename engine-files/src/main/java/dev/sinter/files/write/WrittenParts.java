package dev.sinter.files.write;

import java.io.Serializable;
import java.util.List;

/** What one attempt of a {@link PartWriter} has written. */
public record WrittenParts(String attempt, List<String> files, long rows) implements Serializable {}
