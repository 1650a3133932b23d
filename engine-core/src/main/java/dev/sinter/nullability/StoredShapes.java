package dev.sinter.nullability;

import dev.sinter.types.ArrayType;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ColumnarBatch;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Finds where values that are at hand hold NULL. */
public final class StoredShapes {
    private final StructType declared;
    private final List<Shape> columns;
    private boolean weakened;

    /** Starts from what is declared. */
    public StoredShapes(StructType declared) {
        this.declared = declared;
        this.columns = new ArrayList<>(Shape.declaredBy(declared).parts());
    }

    /** Whether a type declares that some element, value or field is never NULL. */
    public static boolean deniesNullWithin(DataType type) {
        boolean denies = (type instanceof ArrayType array && !array.containsNull())
                || (type instanceof MapType map && !map.valueContainsNull());
        List<DataType> parts = type.children();
        for (int i = 0; i < parts.size() && !denies; i++) {
            denies = (type instanceof StructType struct && !struct.apply(i).nullable())
                    || deniesNullWithin(parts.get(i));
        }
        return denies;
    }

    /** Some columns with the metadata of others at the same positions, and nullable wherever either are. */
    public static StructType restated(StructType columns, StructType others) {
        return (StructType)
                Shape.declaredBy(others).or(Shape.declaredBy(columns)).describe(columns);
    }

    /** Makes nullable whatever is NULL in some rows, which have all the declared columns. */
    public void admit(ColumnarBatch rows) {
        for (int i = 0; i < columns.size(); i++) {
            if (!columns.get(i).nullable() || deniesNullWithin(declared.field(i).type())) {
                admit(i, rows.columns[i], rows.size);
            }
        }
    }

    /** Makes nullable whatever is NULL in the first values of one column. */
    public void admit(int ordinal, ColumnVector values, int count) {
        Value value = new Value();
        DataType type = declared.field(ordinal).type();
        boolean flat = type.layout() != Layout.NESTED;
        for (int row = 0; row < count; row++) {
            if ((!flat || values.isNull(row)) && !admits(columns.get(ordinal), values.read(row, value), type)) {
                columns.set(ordinal, columns.get(ordinal).or(of(value, type)));
                weakened = true;
            }
        }
    }

    /** Whether the values have held a NULL that was denied. */
    public boolean isWeakened() {
        return weakened;
    }

    public StructType schema() {
        return (StructType) Shape.of(columns).describe(declared);
    }

    private static boolean admits(Shape shape, Value value, DataType type) {
        if (value.isNull) {
            return shape.nullable();
        } else if (type.layout() != Layout.NESTED) {
            return true;
        }
        List<DataType> types = type.children();
        int index = 0;
        for (Value part : ((NestedVector) value.vector).parts(value.position)) {
            int place = index++ % types.size();
            if (!admits(shape.part(place), part, types.get(place))) {
                return false;
            }
        }
        return true;
    }

    private static Shape of(Value value, DataType type) {
        if (value.isNull) {
            return Shape.NULL;
        } else if (type.layout() != Layout.NESTED) {
            return Shape.PRESENT;
        }
        List<DataType> types = type.children();
        List<Shape> parts = new ArrayList<>(Collections.nCopies(types.size(), Shape.PRESENT));
        int index = 0;
        for (Value part : ((NestedVector) value.vector).parts(value.position)) {
            int place = index++ % types.size();
            parts.set(place, parts.get(place).or(of(part, types.get(place))));
        }
        return Shape.of(parts);
    }
}
