package dev.sinter.table;

import java.io.Serializable;
import java.util.List;

/** What one attempt at a {@link WriteTask} has written. */
public record WrittenParts(String attempt, List<String> files, long rows) implements Serializable {}
