package dev.sinter.files.parquet.column;

import dev.sinter.SinterException;
import dev.sinter.files.parquet.metadata.Annotation.Kind;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.StructType;
import dev.sinter.variant.binary.Variant;
import dev.sinter.variant.binary.VariantBuilder;
import dev.sinter.variant.binary.VariantCheck;
import dev.sinter.variant.binary.VariantKind;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Fills a vector of variants from a group, which is first read as a struct. A writer may have <i>shredded</i> them: what
 * has the expected type is then in the columns under {@code typed_value}, and only the rest is encoded in {@code value}.
 *
 * <pre>
 * {"id": 1, "note": "x"}   metadata                     id, note
 *                          value                        {"note": "x"}
 *                          typed_value.id.value         NULL
 *                          typed_value.id.typed_value   1
 * </pre>
 */
final class VariantAssembler implements Assembler {
    private static final int NANO_DIGITS = 9;

    private final Assembler group;
    private final StructVector stored;
    private final ColumnVector metadataColumn;
    private final Place root;
    private final Value metadata = new Value();
    private final Value held = new Value();
    private final Value built = new Value();
    private final Variant encoded = new Variant();
    private final VariantCheck check = new VariantCheck(held);
    private final VariantBuilder builder = new VariantBuilder(held);

    /** {@code group} reads the shape as a struct of that type. */
    VariantAssembler(ValueShape shape, DataType struct, Assembler group) {
        this.group = group;
        stored = (StructVector) ColumnVector.of(struct, 0);
        int position = positionOf("metadata", shape);
        if (position < 0 || stored.fields[position].type != AtomicType.BINARY) {
            throw unreadable(shape);
        }
        metadataColumn = stored.fields[position];
        root = new Place(shape, stored);
    }

    /** The type in which a part of the group is read. Timestamps in nanoseconds are integers, so that they lose none. */
    static DataType storedType(ValueShape shape) {
        return switch (shape.form()) {
            case STRUCT ->
                new StructType(shape.parts().stream()
                        .map(part -> new Field(part.name(), storedType(part)))
                        .toList());
            case LIST -> new ArrayType(storedType(shape.parts().get(0)));
            default -> holdsNanos(shape) ? AtomicType.LONG : shape.type(null);
        };
    }

    private static boolean holdsNanos(ValueShape shape) {
        Kind kind = shape.node().annotation().kind();
        return (kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMP_NTZ)
                && shape.node().annotation().size() == NANO_DIGITS;
    }

    @Override
    public LeafCursor levels() {
        return group.levels();
    }

    /** The heap that the group's own columns take. */
    long retainedBytes() {
        return stored.retainedBytes();
    }

    @Override
    public void read(int rows, ColumnVector out) {
        stored.clear();
        group.read(rows, stored);
        for (int row = 0; row < stored.size; row++) {
            out.append(stored.isNull(row) ? held.setNull() : variant(row));
        }
    }

    private Value variant(int row) {
        if (metadataColumn.read(row, metadata).isNull) {
            return VariantCheck.damaged(built);
        }
        if (root.value != null && !root.value.isNull(row) && !root.isTyped(row)) {
            return check.admit(metadata, root.value.read(row, held));
        }
        builder.start();
        return root.add(row) ? builder.finish(built) : VariantCheck.damaged(built);
    }

    private static int positionOf(String name, ValueShape group) {
        int position = group.parts().size() - 1;
        while (position >= 0 && !group.parts().get(position).name().equals(name)) {
            position--;
        }
        return position;
    }

    private static SinterException unreadable(ValueShape shape) {
        return SinterException.unsupported(
                "this form of the Parquet type VARIANT, at `" + shape.node().path() + "`");
    }

    /** A group of {@code value} and {@code typed_value}: the whole variant, a field, or the elements of an array. */
    private final class Place {
        private final byte[] key;
        private final @Nullable ColumnVector value;
        private final @Nullable ColumnVector typed;
        private final Kind annotation;
        private final boolean inNanos;

        /** The shredded fields, or the elements. */
        private final List<Place> parts = new ArrayList<>();

        Place(ValueShape shape, ColumnVector vector) {
            if (!(vector instanceof StructVector columns)) {
                throw unreadable(shape);
            }
            key = shape.name().getBytes(StandardCharsets.UTF_8);
            int valueAt = positionOf("value", shape);
            int typedAt = positionOf("typed_value", shape);
            value = valueAt < 0 ? null : columns.fields[valueAt];
            typed = typedAt < 0 ? null : columns.fields[typedAt];
            if (value == null ? typed == null : value.type != AtomicType.BINARY) {
                throw unreadable(shape);
            }
            ValueShape inner = typedAt < 0 ? shape : shape.parts().get(typedAt);
            annotation = inner.node().annotation().kind();
            inNanos = holdsNanos(inner);
            if (typed instanceof StructVector fields) {
                for (ValueShape field : inner.parts()) {
                    parts.add(new Place(field, fields.fields[parts.size()]));
                }
            } else if (typed instanceof ArrayVector array) {
                parts.add(new Place(inner.parts().get(0), array.elements));
            } else if (typed != null && inner.form() != ValueShape.Form.LEAF) {
                throw unreadable(inner);
            }
        }

        boolean isTyped(int row) {
            return typed != null && !typed.isNull(row);
        }

        boolean isEncoded(int row) {
            return value != null && !value.isNull(row);
        }

        /** Adds a row's value to the builder, and says whether it is sound. One that is missing is null. */
        boolean add(int row) {
            if (typed instanceof StructVector && isTyped(row)) {
                return addObject(row);
            } else if (isEncoded(row)) {
                int at = isTyped(row) ? Variant.ABSENT : load(row);
                if (at != Variant.ABSENT) {
                    builder.copy(encoded, at);
                }
                return at != Variant.ABSENT;
            } else if (typed == null || typed.isNull(row)) {
                builder.addNull();
            } else if (typed instanceof ArrayVector array) {
                return addArray(array, row);
            } else if (inNanos) {
                builder.addNanos(typed.read(row, held).low, annotation == Kind.TIMESTAMP);
            } else if (annotation == Kind.UUID) {
                builder.addUuid(UUID.fromString(typed.read(row, held).string()));
            } else {
                builder.addScalar(typed.read(row, held), typed.type);
            }
            return true;
        }

        private int load(int row) {
            Value variant = check.admit(metadata, Objects.requireNonNull(value).read(row, held));
            return Variant.isSound(variant.bytes, variant.offset, variant.length)
                    ? encoded.load(variant)
                    : Variant.ABSENT;
        }

        private boolean addArray(ArrayVector array, int row) {
            builder.open();
            for (int i = array.start(row), end = i + array.length(row); i < end; i++) {
                builder.element();
                if (!parts.get(0).add(i)) {
                    return false;
                }
            }
            builder.closeArray();
            return true;
        }

        private boolean addObject(int row) {
            builder.open();
            for (int i = 0; i < parts.size(); i++) {
                Place field = parts.get(i);
                if (field.isTyped(row) || field.isEncoded(row)) {
                    builder.key(field.key, 0, field.key.length);
                    if (!field.add(row)) {
                        return false;
                    }
                }
            }
            if (isEncoded(row)) {
                int rest = load(row);
                if (rest == Variant.ABSENT || encoded.kind(rest) != VariantKind.OBJECT) {
                    return false;
                }
                for (int i = 0, count = encoded.count(rest); i < count; i++) {
                    builder.announce(encoded, rest, i);
                    builder.copy(encoded, encoded.item(rest, i));
                }
            }
            return builder.closeObject();
        }
    }
}
