package dev.sinter.table;

import java.util.Map;

/**
 * Files as FROM names them.
 *
 * @param detects whether the layout is detected, as for {@code FROM 'path'}, or Spark's defaults hold, as for {@code FROM
 *     csv.`path`}
 */
public record PathReference(String format, String path, Map<String, String> options, boolean detects) {}
