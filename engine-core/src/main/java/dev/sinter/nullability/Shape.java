package dev.sinter.nullability;

import dev.sinter.types.ArrayType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.Metadata;
import dev.sinter.types.Schema;
import dev.sinter.types.StructField;
import dev.sinter.types.StructType;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Where a value can hold NULL, and the metadata of it and of its fields.
 *
 * @param parts those of the first of the type's {@link DataType#children()}
 * @param open whether the parts that are not listed can hold NULL anywhere; otherwise they hold none
 */
record Shape(boolean nullable, List<Shape> parts, boolean open, Metadata metadata) {
    /** NULL can be anywhere. */
    static final Shape ANY = new Shape(true, List.of(), true, Metadata.empty());

    /** NULL is nowhere. */
    static final Shape PRESENT = new Shape(false, List.of(), false, Metadata.empty());

    /** The shape of NULL itself, which has no parts and so leaves those of another value as they are. */
    static final Shape NULL = new Shape(true, List.of(), false, Metadata.empty());

    /** A value that is not NULL, made of these parts. */
    static Shape of(List<Shape> parts) {
        return new Shape(false, parts, false, Metadata.empty());
    }

    /** A value that is not NULL, with parts as a type declares them. */
    static Shape declaredBy(DataType type) {
        if (type instanceof ArrayType array) {
            return of(List.of(declaredBy(array.element()).nullable(array.containsNull())));
        } else if (type instanceof MapType map) {
            return of(List.of(declaredBy(map.key()), declaredBy(map.value()).nullable(map.valueContainsNull())));
        } else if (type instanceof StructType struct) {
            List<Shape> fields = new ArrayList<>(struct.size());
            for (StructField field : struct.fields()) {
                fields.add(
                        declaredBy(field.dataType()).nullable(field.nullable()).with(field.metadata()));
            }
            return of(fields);
        }
        return PRESENT;
    }

    /** A constant can hold NULL where its type says so, and wherever it does. */
    static Shape ofConstant(Value value, DataType type) {
        if (value.isNull) {
            return NULL;
        }
        List<DataType> types = type.children();
        if (types.isEmpty()) {
            return ANY.nullable(false);
        }
        List<Shape> shapes = new ArrayList<>(declaredBy(type).parts);
        int position = 0;
        for (Value part : ((NestedVector) value.vector).parts(value.position)) {
            int index = position++ % types.size();
            if (part.isNull || !types.get(index).children().isEmpty()) {
                shapes.set(index, shapes.get(index).or(ofConstant(part, types.get(index))));
            }
        }
        return of(shapes);
    }

    Shape part(int index) {
        return index < parts.size() ? parts.get(index) : open ? ANY : PRESENT;
    }

    Shape nullable(boolean is) {
        return is == nullable ? this : new Shape(is, parts, open, metadata);
    }

    Shape orNullIf(boolean condition) {
        return nullable(nullable || condition);
    }

    Shape with(Metadata notes) {
        return notes.isEmpty() && metadata.isEmpty() ? this : new Shape(nullable, parts, open, notes);
    }

    /** The shape of a value that is one of two. It has this one's metadata. */
    Shape or(Shape other) {
        if (other.parts.isEmpty() && (!other.open || (open && parts.isEmpty()))) {
            return orNullIf(other.nullable);
        } else if (parts.isEmpty() && !open) {
            return other.orNullIf(nullable).with(metadata);
        }
        List<Shape> both = new ArrayList<>();
        for (int i = 0; i < Math.max(parts.size(), other.parts.size()); i++) {
            both.add(part(i).or(other.part(i)));
        }
        return new Shape(nullable || other.nullable, both, open || other.open, metadata);
    }

    /** As {@link #or}, but the value itself is NULL only if both are. */
    Shape both(Shape other) {
        return or(other).nullable(nullable && other.nullable);
    }

    /** A type with the flags and the metadata of this shape's parts. */
    DataType describe(DataType type) {
        if (type instanceof ArrayType array) {
            return new ArrayType(part(0).describe(array.element()), part(0).nullable);
        } else if (type instanceof MapType map) {
            return new MapType(part(0).describe(map.key()), part(1).describe(map.value()), part(1).nullable);
        } else if (type instanceof StructType struct) {
            List<Field> fields = new ArrayList<>(struct.size());
            List<Metadata> notes = new ArrayList<>(struct.size());
            for (int i = 0; i < struct.size(); i++) {
                StructField field = struct.apply(i);
                Shape part = part(i);
                fields.add(new Field(field.name(), part.describe(field.dataType()), part.nullable));
                notes.add(part.metadata.isEmpty() ? field.metadata() : part.metadata);
            }
            return StructType.of(new Schema(fields), notes);
        }
        return type;
    }
}
