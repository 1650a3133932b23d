package dev.sinter.files.parquet.column;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.files.parquet.metadata.Annotation;
import dev.sinter.files.parquet.metadata.Corruption;
import dev.sinter.files.parquet.metadata.Footer;
import dev.sinter.files.parquet.metadata.PhysicalType;
import dev.sinter.files.parquet.metadata.SchemaNode;
import dev.sinter.memory.RevocableMemory;
import dev.sinter.table.FieldSelection;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Field;
import dev.sinter.types.Layout;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The columns of one file, which are matched to a table's by name. Several threads may use it. */
public final class FileColumns {
    private final Footer footer;
    private final ReadOptions options;
    private final ValueShape root;
    /** The columns that have a name to themselves, since a search for each of a thousand would take long. */
    private final Map<String, @Nullable ValueShape> byName = new HashMap<>();

    public FileColumns(Footer footer, ReadOptions options) {
        this(footer, options, ValueShape.struct(footer.root()));
    }

    private FileColumns(Footer footer, ReadOptions options, ValueShape root) {
        this.footer = footer;
        this.options = options;
        this.root = root;
        for (ValueShape column : root.parts()) {
            byName.put(column.name(), byName.containsKey(column.name()) ? null : column);
        }
    }

    /** These columns under the names of a table that stores them under others. */
    public FileColumns named(StoredField table) {
        boolean needsIds = table.parts().stream().anyMatch(column -> column.id() >= 0);
        if (needsIds && root.parts().stream().allMatch(column -> column.node().fieldId() < 0)) {
            throw Corruption.at(
                    footer.file().path().toString(),
                    Corruption.of("its columns lack the ids by which the table finds them"));
        }
        return new FileColumns(footer, options, root.named(table));
    }

    public Footer footer() {
        return footer;
    }

    /** The file's own columns, all of which may be NULL, as in Spark. What is declared without a type is {@code void}. */
    public Schema schema() {
        return schema(null);
    }

    /** The same, with {@code void} for each leaf that has only NULLs too. */
    public Schema schemaOfValues() {
        return schema(footer);
    }

    /** Whether Spark wrote the file, and gave a column the type {@code void}. */
    public boolean declaresVoid() {
        return SparkFooterTypes.mentionsVoid(footer);
    }

    private Schema schema(@Nullable Footer counts) {
        try {
            return SparkFooterTypes.refine((StructType) root.type(counts), footer)
                    .toSchema();
        } catch (SinterException e) {
            throw Corruption.at(footer.file().path().toString(), e);
        }
    }

    /** The top-level node of a table's column, or null if the file lacks it. */
    public @Nullable SchemaNode node(Field field) {
        ValueShape shape = shape(field);
        return shape == null ? null : shape.node();
    }

    /**
     * The leaf of a flat column whose stored values, and so its statistics, are the table's values as they stand; or
     * null. Besides numbers and bytes of the same layout, these are signed integers read as wider ones and decimals in
     * INT32 or INT64 of the same scale. Only {@link #reader} checks that each value fits its precision or bits.
     */
    public @Nullable SchemaNode verbatimLeaf(Field field) {
        ValueShape shape = shape(field);
        DataType own = shape == null || shape.form() != ValueShape.Form.LEAF ? null : ParquetTypes.typeOf(shape.node());
        if (shape == null || own == null) {
            return null;
        }
        SchemaNode leaf = shape.node();
        DataType target = field.type();
        Annotation.Kind kind = leaf.annotation().kind();
        boolean isInteger = leaf.physical() == PhysicalType.INT32 || leaf.physical() == PhysicalType.INT64;
        if (own instanceof DecimalType from && target instanceof DecimalType to) {
            boolean widens = from.scale() == to.scale() && from.precision() <= to.precision();
            return isInteger && kind == Annotation.Kind.DECIMAL && widens && to.layout() == Layout.LONG ? leaf : null;
        }
        if (own.isIntegral() && kind != Annotation.Kind.UNSIGNED && (own == target || target == AtomicType.LONG)) {
            return leaf;
        }
        try {
            return Conversion.of(leaf, target, footer, options) == Conversion.NONE ? leaf : null;
        } catch (SinterException leftToTheReader) {
            return null;
        }
    }

    /** Whether the file has a table's column as a flat one of the same type, which no reader has to convert. */
    public boolean isOrdinary(Field field) {
        ValueShape shape = shape(field);
        return shape != null
                && shape.form() == ValueShape.Form.LEAF
                && OrdinaryLeaves.holds(shape.node(), field.type(), footer, options);
    }

    /** A reader of a table's column, in the table's type. It gives NULLs for whatever the file lacks or is not wanted. */
    public ColumnReader reader(Field field, FieldSelection wanted, RevocableMemory memory, Cancellation cancellation) {
        try {
            return new ColumnReader(footer, options, shape(field), field, wanted, memory, cancellation);
        } catch (SinterException e) {
            throw placed(field, e);
        }
    }

    private @Nullable ValueShape shape(Field field) {
        try {
            ValueShape exact = byName.get(field.name());
            return exact != null ? exact : root.field(field.name());
        } catch (SinterException e) {
            throw placed(field, e);
        }
    }

    private SinterException placed(Field field, SinterException failure) {
        return Corruption.at(footer.file().path() + ", column `" + field.name() + "`", failure);
    }
}
