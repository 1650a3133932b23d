package dev.sinter.files.parquet.write;

import dev.sinter.context.Settings;
import dev.sinter.files.FileRequest;
import dev.sinter.files.FileTable;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.format.EncodedFile;
import dev.sinter.query.QueryContext;
import dev.sinter.table.BatchSource;
import dev.sinter.table.ScanRequest;
import dev.sinter.table.Table;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import dev.sinter.vector.BatchIterator;
import dev.sinter.vector.ColumnarBatch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** A file that the writer made, with ways to read it back. */
record WrittenFile(Path path, Schema schema) {
    static Schema schemaOf(List<DataType> types) {
        List<Field> fields = new ArrayList<>();
        for (DataType type : types) {
            fields.add(new Field("c" + fields.size(), type));
        }
        return new Schema(fields);
    }

    static WrittenFile write(Path folder, ColumnarBatch batch, Map<String, String> options) throws IOException {
        Schema schema =
                schemaOf(Arrays.stream(batch.columns).map(column -> column.type).toList());
        return write(folder, schema, batch, options, QueryContext.serial(Settings.defaults()));
    }

    static WrittenFile write(
            Path folder, Schema schema, ColumnarBatch batch, Map<String, String> options, QueryContext context)
            throws IOException {
        ParquetWriterFormat format = new ParquetWriterFormat(new FileOptions(options));
        Path path = Files.createTempFile(folder, "part", format.extension());
        Files.write(path, EncodedFile.of(format, schema, List.of(batch), context));
        return new WrittenFile(path, schema);
    }

    /** The rows of a query in which {@code FILE} stands for this file. */
    List<String> query(Connection duckDb, String sql) throws SQLException {
        List<String> rows = new ArrayList<>();
        try (Statement statement = duckDb.createStatement();
                ResultSet result = statement.executeQuery(sql.replace("FILE", "'" + path + "'"))) {
            while (result.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(result.getString(i));
                }
                rows.add(row.toString());
            }
        }
        return rows;
    }

    List<String> rows(Connection duckDb) throws SQLException {
        StringJoiner select = new StringJoiner(", ", "SELECT ", " FROM FILE");
        for (Field field : schema.fields()) {
            select.add(ExactText.sql(field.name(), field.type(), 0));
        }
        return query(duckDb, select.toString());
    }

    /** The file as Sinter reads it. */
    Table table(Map<String, String> options) {
        QueryContext context = QueryContext.serial(Settings.defaults());
        FileRequest request =
                new FileRequest("parquet", List.of(path), options, null, List.of(), ZoneId.of("UTC"), false, false);
        return new FileTable(request, context, () -> context);
    }

    List<String> ownRows(Map<String, String> options) {
        List<Integer> ordinals = IntStream.range(0, schema.size()).boxed().toList();
        BatchSource source =
                table(options).snapshot().scan(ScanRequest.of(ordinals), QueryContext.serial(Settings.defaults()));
        BatchIterator iterator = source.newIterator();
        List<String> rows = new ArrayList<>();
        for (int morsel = 0; morsel < source.morsels(); morsel++) {
            iterator.open(morsel);
            for (ColumnarBatch batch = iterator.next(); batch != null; batch = iterator.next()) {
                rows.addAll(ExactText.rows(batch));
            }
        }
        iterator.close();
        return rows;
    }
}
