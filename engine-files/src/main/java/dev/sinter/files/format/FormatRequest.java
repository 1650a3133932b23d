package dev.sinter.files.format;

import dev.sinter.files.access.FileOptions;
import java.time.ZoneId;

/**
 * What a {@link FileFormat} is made from.
 *
 * @param options the user's options, less those that every format shares; the format refuses any that it does not know
 * @param zone the zone of timestamps that are written without one: the option {@code timeZone}, or the session's
 * @param detect whether to detect everything, as for {@code FROM 'file'}, rather than keep Spark's defaults; a message
 *     then names an option as in {@code FROM 'x.csv' WITH (dateFormat = 'dd/MM/yyyy')}
 * @param schemaGiven whether the user listed the columns, so that nothing is inferred
 */
public record FormatRequest(FileOptions options, ZoneId zone, boolean detect, boolean schemaGiven) {}
