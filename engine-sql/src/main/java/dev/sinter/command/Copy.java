package dev.sinter.command;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.files.access.Disk;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.write.Output;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.TableWrite;
import dev.sinter.table.IfExists;
import dev.sinter.table.WriteRequest;
import dev.sinter.transaction.Transaction;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** COPY TO: one file in the query's order, or with {@code partitionBy} a folder. The name tells the format. */
public record Copy(LogicalPlan query, String target, Map<String, String> options, List<String> partitionBy)
        implements Write {
    @Override
    public long write(Environment session, Cancellation cancellation, Transaction transaction) {
        transaction.export();
        return session.write(plan(session, cancellation), cancellation);
    }

    @Override
    public List<TableWrite> plans(Environment session, Cancellation cancellation) {
        return List.of(plan(session, cancellation));
    }

    private TableWrite plan(Environment session, Cancellation cancellation) {
        Path path = FileReading.path(target);
        String name = Disk.name(path).toLowerCase(Locale.ROOT);
        Map<String, String> rest = WriteRequest.copy(options);
        boolean overwrite = new FileOptions(rest).flag("overwrite", false);
        rest.remove("overwrite");
        String stated = rest.remove("format");
        String format = stated == null ? Output.formatOf(name) : stated.toLowerCase(Locale.ROOT);
        if (format == null) {
            throw FileOptions.invalid(
                    "format",
                    "is required, since " + target + " does not end in .csv, .tsv, .json, .jsonl or .parquet");
        }
        if (format.equals("tsv") || name.endsWith(".tsv") || name.endsWith(".tsv.gz")) {
            if (!rest.containsKey("delimiter")) {
                rest.putIfAbsent("sep", "\t");
            }
        }
        format = switch (format) {
            case "tsv" -> "csv";
            case "jsonl", "ndjson" -> "json";
            default -> format;
        };
        if (format.equals("csv")) {
            rest.putIfAbsent("header", "true");
            rest.putIfAbsent("escape", rest.getOrDefault("quote", "\""));
        }
        followCompression(name, format, rest);
        LogicalPlan rows = session.analyzer(cancellation).analyze(query);
        if (format.equals(DeltaEntries.FORMAT)) {
            return new DeltaSave(path.toAbsolutePath(), session, cancellation)
                    .plan(
                            new DataSource(format, rest, partitionBy),
                            rows,
                            overwrite ? IfExists.REPLACE : IfExists.FAIL);
        }
        WritePlans writing = new WritePlans(session);
        if (!partitionBy.isEmpty()) {
            DataSource source = new DataSource(format, rest, partitionBy);
            return writing.folder(path, source, rows, overwrite ? IfExists.REPLACE : IfExists.FAIL);
        }
        if (rest.containsKey("maxRecordsPerFile")) {
            throw FileOptions.invalid("maxRecordsPerFile", "does not apply to one file");
        }
        if (target.endsWith("/")) {
            throw FileOptions.invalid("path", "must name a file, not the folder " + target);
        }
        return writing.file(path, format, rest, rows, overwrite);
    }

    /** A name never promises a compression that the file lacks. */
    private static void followCompression(String name, String format, Map<String, String> options) {
        String ending = name.substring(name.lastIndexOf('.') + 1);
        if (List.of("bz2", "deflate", "lz4", "snappy", "zst", "zip", "xz").contains(ending)
                || (ending.equals("gz") && format.equals("parquet"))) {
            throw SinterException.unsupported("writing ." + ending + " files of " + format);
        }
        if (ending.equals("gz")
                && !options.computeIfAbsent("compression", key -> "gzip").equalsIgnoreCase("gzip")) {
            throw FileOptions.invalid("compression", "contradicts the name " + name);
        }
    }
}
