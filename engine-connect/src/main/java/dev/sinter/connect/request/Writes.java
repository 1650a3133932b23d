package dev.sinter.connect.request;

import dev.sinter.Column;
import dev.sinter.DataFrame;
import dev.sinter.DataFrameWriter;
import dev.sinter.DataFrameWriterV2;
import dev.sinter.Row;
import dev.sinter.SaveMode;
import dev.sinter.SinterException;
import dev.sinter.connect.proto.WriteOperation;
import dev.sinter.connect.proto.WriteOperationV2;
import dev.sinter.connect.source.Reads;
import dev.sinter.connect.source.UnknownOptions;
import dev.sinter.connect.translate.Translation;
import dev.sinter.table.WriteRequest;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** {@code df.write} and {@code df.writeTo}. */
final class Writes {
    private Writes() {}

    static void save(Translation translation, WriteOperation write) {
        Reads.checkAllowed(translation.client(), write.getSource());
        DataFrame rows = translation.relation(write.getInput());
        withKnown(write.getOptionsMap(), write.getWithSchemaEvolution(), options -> save(rows, write, options));
    }

    /** Only a Delta table's columns can evolve. Any other refuses rows that do not fit. */
    private static void withKnown(Map<String, String> given, boolean evolves, Consumer<Map<String, String>> write) {
        Map<String, String> all = WriteRequest.copy(given);
        if (evolves) {
            all.put("mergeSchema", "true");
        }
        UnknownOptions.without(all, options -> {
            write.accept(options);
            return options;
        });
    }

    private static void save(DataFrame rows, WriteOperation write, Map<String, String> options) {
        DataFrameWriter<Row> writer = rows.write();
        writer.mode(mode(write.getMode()))
                .options(options)
                .partitionBy(write.getPartitioningColumnsList().toArray(String[]::new));
        if (write.hasSource()) {
            writer.format(write.getSource());
        }
        declareLayout(writer, write);
        switch (write.getSaveTypeCase()) {
            case PATH -> writer.save(write.getPath());
            case TABLE -> {
                String name = write.getTable().getTableName();
                switch (write.getTable().getSaveMethod()) {
                    case TABLE_SAVE_METHOD_SAVE_AS_TABLE -> writer.saveAsTable(name);
                    case TABLE_SAVE_METHOD_INSERT_INTO -> writer.insertInto(name);
                    default ->
                        throw SinterException.unsupported(
                                "the way of saving " + write.getTable().getSaveMethod());
                }
            }
            default -> writer.save();
        }
    }

    private static SaveMode mode(WriteOperation.SaveMode mode) {
        return switch (mode) {
            case SAVE_MODE_UNSPECIFIED, SAVE_MODE_ERROR_IF_EXISTS -> SaveMode.ErrorIfExists;
            case SAVE_MODE_APPEND -> SaveMode.Append;
            case SAVE_MODE_OVERWRITE -> SaveMode.Overwrite;
            case SAVE_MODE_IGNORE -> SaveMode.Ignore;
            default -> throw SinterException.unsupported("a save mode that this server does not know");
        };
    }

    private static void declareLayout(DataFrameWriter<Row> writer, WriteOperation write) {
        if (write.hasBucketBy()) {
            List<String> columns = write.getBucketBy().getBucketColumnNamesList();
            if (columns.isEmpty()) {
                throw new SinterException("42601", "bucketBy needs a column");
            }
            writer.bucketBy(write.getBucketBy().getNumBuckets(), columns.get(0), rest(columns));
        }
        if (write.getSortColumnNamesCount() > 0) {
            writer.sortBy(write.getSortColumnNames(0), rest(write.getSortColumnNamesList()));
        }
        if (write.getClusteringColumnsCount() > 0) {
            writer.clusterBy(write.getClusteringColumns(0), rest(write.getClusteringColumnsList()));
        }
    }

    static void toTable(Translation translation, WriteOperationV2 write) {
        DataFrame rows = translation.relation(write.getInput());
        withKnown(
                write.getOptionsMap(),
                write.getWithSchemaEvolution(),
                options -> toTable(translation, rows, write, options));
    }

    private static void toTable(
            Translation translation, DataFrame rows, WriteOperationV2 write, Map<String, String> options) {
        DataFrameWriterV2<Row> writer = rows.writeTo(write.getTableName()).options(options);
        write.getTablePropertiesMap().forEach(writer::tableProperty);
        if (write.hasProvider()) {
            writer.using(write.getProvider());
        }
        List<Column> partitioning = write.getPartitioningColumnsList().stream()
                .map(column -> translation.column(column, List.of(rows)))
                .toList();
        if (!partitioning.isEmpty()) {
            writer.partitionedBy(
                    partitioning.get(0), partitioning.stream().skip(1).toArray(Column[]::new));
        }
        if (write.getClusteringColumnsCount() > 0) {
            writer.clusterBy(write.getClusteringColumns(0), rest(write.getClusteringColumnsList()));
        }
        switch (write.getMode()) {
            case MODE_CREATE -> writer.create();
            case MODE_REPLACE -> writer.replace();
            case MODE_CREATE_OR_REPLACE -> writer.createOrReplace();
            case MODE_APPEND -> writer.append();
            case MODE_OVERWRITE -> writer.overwrite(translation.column(write.getOverwriteCondition(), List.of(rows)));
            case MODE_OVERWRITE_PARTITIONS -> writer.overwritePartitions();
            default -> throw SinterException.unsupported("writeTo in the mode " + write.getMode());
        }
    }

    private static String[] rest(List<String> names) {
        return names.stream().skip(1).toArray(String[]::new);
    }
}
