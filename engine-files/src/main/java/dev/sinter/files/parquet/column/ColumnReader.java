package dev.sinter.files.parquet.column;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.files.parquet.decode.ValueDecoder;
import dev.sinter.files.parquet.metadata.Corruption;
import dev.sinter.files.parquet.metadata.Footer;
import dev.sinter.files.parquet.metadata.RowGroupMetadata;
import dev.sinter.files.parquet.metadata.SchemaNode;
import dev.sinter.memory.RevocableMemory;
import dev.sinter.table.FieldSelection;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import dev.sinter.vector.ColumnVector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads one column of any type and encoding, a row group at a time, for one thread. Its failures name the file, the row
 * group and the column.
 */
public final class ColumnReader {
    private final Footer footer;
    private final ReadOptions options;
    private final String name;
    private final Cancellation cancellation;
    private final RevocableMemory memory;
    private final List<LeafAssembler> leaves = new ArrayList<>();
    private final List<VariantAssembler> variants = new ArrayList<>();
    private final @Nullable Assembler assembler;
    private final ColumnVector vector;
    private int group;
    private long vectorBytes;

    ColumnReader(
            Footer footer,
            ReadOptions options,
            @Nullable ValueShape shape,
            Field field,
            FieldSelection wanted,
            RevocableMemory memory,
            Cancellation cancellation) {
        this.footer = footer;
        this.options = options;
        name = field.name();
        this.cancellation = cancellation;
        this.memory = memory;
        assembler = shape == null ? null : assembler(shape, field.type(), wanted, footer.root());
        vector = ColumnVector.of(field.type(), 0);
    }

    /** Moves to the first row of a row group. */
    public void open(RowGroupMetadata rowGroup) {
        group = rowGroup.index();
        try {
            for (LeafAssembler leaf : leaves) {
                leaf.levels().open(rowGroup);
            }
        } catch (SinterException e) {
            throw placed(e);
        }
    }

    /** The next rows, which the row group must have, in a vector that the next call reuses. */
    public ColumnVector read(int count) {
        vector.clear();
        try {
            if (assembler == null) {
                appendNulls(vector, count);
            } else if (count > 0) {
                assembler.read(count, vector);
            }
            long retained = vector.retainedBytes();
            for (int i = 0; i < variants.size(); i++) {
                retained += variants.get(i).retainedBytes();
            }
            memory.grow(retained - vectorBytes);
            vectorBytes = retained;
        } catch (SinterException e) {
            throw placed(e);
        }
        return vector;
    }

    /** Passes over rows, which the row group must have. */
    public void skip(long count) {
        try {
            for (LeafAssembler leaf : leaves) {
                leaf.skip(count);
            }
        } catch (SinterException e) {
            throw placed(e);
        }
    }

    static void appendNulls(ColumnVector vector, int count) {
        vector.ensureCapacity(count);
        for (int i = 0; i < count; i++) {
            vector.appendNull();
        }
    }

    private SinterException placed(SinterException failure) {
        return Corruption.at(footer.file().path() + ", row group " + group + ", column `" + name + "`", failure);
    }

    private Assembler assembler(ValueShape shape, DataType type, FieldSelection wanted, SchemaNode around) {
        ValueShape.Form form = shape.form();
        if (form == ValueShape.Form.LEAF) {
            return leaf(shape.node(), Conversion.of(shape.node(), type, footer, options), around);
        }
        boolean isGroup = form == ValueShape.Form.STRUCT || form == ValueShape.Form.VARIANT;
        if (isGroup && type == AtomicType.VARIANT) {
            StructType stored = (StructType) VariantAssembler.storedType(ValueShape.struct(shape.node()));
            variants.add(new VariantAssembler(shape, stored, struct(shape, stored, FieldSelection.ALL, around)));
            return variants.get(variants.size() - 1);
        }
        if (isGroup && type instanceof StructType struct) {
            return struct(shape, struct, wanted, around);
        }
        if (form == ValueShape.Form.LIST
                ? type instanceof ArrayType
                : form == ValueShape.Form.MAP && type instanceof MapType) {
            List<Assembler> parts = new ArrayList<>();
            for (DataType part : type.children()) {
                FieldSelection own = form == ValueShape.Form.MAP && parts.isEmpty() ? FieldSelection.ALL : wanted;
                parts.add(assembler(shape.parts().get(parts.size()), part, own, shape.repeated()));
            }
            return new RangeAssembler(shape, around, parts);
        }
        if (form == ValueShape.Form.UNREADABLE) {
            SchemaNode node = shape.node();
            throw SinterException.unsupported(
                    node.children().isEmpty()
                            ? "a Parquet group without fields"
                            : "this form of the Parquet type "
                                    + node.annotation().kind());
        }
        throw Conversion.mismatch(shape.type(null), type);
    }

    private Assembler leaf(SchemaNode node, Conversion conversion, SchemaNode around) {
        LeafCursor cursor = new LeafCursor(footer, node, memory, cancellation);
        LeafAssembler leaf = new LeafAssembler(cursor, conversion, around.definitionLevel());
        leaves.add(leaf);
        return leaf;
    }

    private Assembler struct(ValueShape shape, StructType type, FieldSelection wanted, SchemaNode around) {
        List<@Nullable Assembler> fields = new ArrayList<>();
        int before = leaves.size();
        for (Field field : type.fieldList()) {
            FieldSelection own = wanted.field(fields.size());
            ValueShape part = own == null ? null : shape.field(field.name());
            fields.add(own == null || part == null ? null : assembler(part, field.type(), own, around));
        }
        if (leaves.size() > before) {
            return new StructAssembler(shape, around, fields, null);
        }
        SchemaNode first = shape.node();
        while (!first.children().isEmpty()) {
            first = first.children().get(0);
        }
        if (!first.isLeaf()) {
            throw SinterException.unsupported("a Parquet group without fields");
        }
        ColumnVector unused = ColumnVector.of(ValueDecoder.storedType(first), 0);
        return new StructAssembler(
                shape, around, fields, new StructAssembler.Witness(leaf(first, Conversion.NONE, around), unused));
    }
}
