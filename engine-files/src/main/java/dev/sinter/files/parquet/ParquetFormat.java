package dev.sinter.files.parquet;

import dev.sinter.files.access.DataFile;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.format.FileFormat;
import dev.sinter.files.format.FileScan;
import dev.sinter.files.format.FormatRequest;
import dev.sinter.files.parquet.column.FileColumns;
import dev.sinter.files.parquet.column.ReadOptions;
import dev.sinter.files.parquet.column.ReadOptions.Rebase;
import dev.sinter.files.parquet.metadata.Footer;
import dev.sinter.files.parquet.metadata.KeptFooters;
import dev.sinter.files.parquet.scan.ParquetScan;
import dev.sinter.files.parquet.write.ParquetWriterFormat;
import dev.sinter.query.QueryContext;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads Parquet files. */
public final class ParquetFormat implements FileFormat {
    private final ReadOptions readOptions;
    private final KeptFooters footers;

    /** The file last looked at, so that a table of one file parses its footer once, however large it is. */
    private volatile @Nullable FileColumns last;

    /** Whether a file is Spark's and has a column of its type {@code void}, which Spark reads back as that. */
    private volatile boolean keepsVoid;

    public ParquetFormat(FormatRequest request, KeptFooters footers) {
        this.footers = footers;
        FileOptions options = request.options();
        readOptions = new ReadOptions(
                request.zone(),
                rebase(options, "datetimeRebaseMode"),
                rebase(options, "int96RebaseMode"),
                options.flag("truncateNanos", false));
        // A table's options serve its writes too, and each chunk names its own codec.
        ParquetWriterFormat.skipOptions(options);
        options.refuseOthers(List.of());
    }

    @Override
    public Schema infer(DataFile file, QueryContext context) {
        FileColumns columns = columns(file);
        if (columns.declaresVoid()) {
            keepsVoid = true;
        }
        return columns.schema();
    }

    @Override
    public Schema inferFromValues(DataFile file, QueryContext context) {
        return columns(file).schemaOfValues();
    }

    /** A column that no file gives a type is the {@code int} that writers store it as, which can be written again. */
    @Override
    public Schema finish(Schema merged) {
        return keepsVoid ? merged : ((StructType) withoutVoid(new StructType(merged.fields()))).toSchema();
    }

    private static DataType withoutVoid(DataType type) {
        if (type instanceof StructType struct) {
            List<Field> fields = new ArrayList<>(struct.size());
            for (Field field : struct.fieldList()) {
                fields.add(new Field(field.name(), withoutVoid(field.type())));
            }
            return new StructType(fields);
        }
        if (type instanceof MapType map) {
            return new MapType(withoutVoid(map.key()), withoutVoid(map.value()));
        }
        if (type instanceof ArrayType array) {
            return new ArrayType(withoutVoid(array.element()));
        }
        return type == AtomicType.NULL ? AtomicType.INT : type;
    }

    @Override
    public FileScan open(DataFile file, Schema table) {
        return new ParquetScan(file, () -> columns(file), table);
    }

    /** A file's columns, by its footer as it is now. */
    @SuppressWarnings("ReferenceEquality")
    public FileColumns columns(DataFile file) {
        FileColumns columns = last;
        Footer footer = footers.read(file, columns == null ? null : columns.footer());
        if (columns == null || columns.footer() != footer) {
            columns = new FileColumns(footer, readOptions);
            last = columns;
        }
        return columns;
    }

    private static Rebase rebase(FileOptions options, String name) {
        String value = options.text(name, Rebase.AUTO.name());
        for (Rebase mode : Rebase.values()) {
            if (mode.name().equalsIgnoreCase(value)) {
                return mode;
            }
        }
        throw FileOptions.invalid(name, "must be AUTO, CORRECTED, LEGACY or EXCEPTION, not '" + value + "'");
    }

    @Override
    public boolean numbersRows() {
        return true;
    }
}
