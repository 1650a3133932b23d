package dev.sinter.function.collection;

import dev.sinter.SinterException;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Call;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.ScalarFunction;
import dev.sinter.function.Arguments;
import dev.sinter.function.FunctionContext;
import dev.sinter.function.SqlFunction;
import dev.sinter.text.Names;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;

/** Structs and their fields. A field that is read points into its struct, so nothing is copied. */
public final class StructFunctions {
    public static final String NAMES = "struct named_struct";

    private StructFunctions() {}

    @SqlFunction(
            names = "struct",
            takes = "any...",
            returns = "struct",
            description =
                    "A struct of the arguments. A field is named after its column or alias, or else col1, col2...",
            example = "struct(1, 'a') => {\"col1\":1,\"col2\":\"a\"}")
    public static Expression struct(Arguments call) {
        List<NamedExpression> fields = new ArrayList<>();
        for (Expression value : call.list()) {
            fields.add(value instanceof NamedExpression named ? named : new Alias(value, "col" + (fields.size() + 1)));
        }
        return of(fields);
    }

    @SqlFunction(
            names = "named_struct",
            takes = "any...",
            returns = "struct",
            description = "A struct of names, which are constants, and values in turn.",
            example = "named_struct('a', 1, 'b', NULL) => {\"a\":1,\"b\":null}")
    public static Expression namedStruct(Arguments call) {
        if (call.size() % 2 != 0) {
            throw new SinterException("42605", "named_struct takes a name and a value for each field");
        }
        List<NamedExpression> fields = new ArrayList<>();
        for (int i = 0; i < call.size(); i += 2) {
            Literal name = call.constant(i);
            if (name.type() != AtomicType.STRING || name.isNull()) {
                throw call.mismatch("argument " + (i + 1) + " must be a field's name");
            }
            fields.add(new Alias(call.get(i + 1), name.value().string()));
        }
        return of(fields);
    }

    /** The struct of these fields. */
    public static Expression of(List<NamedExpression> fields) {
        List<Field> declared = new ArrayList<>();
        List<Expression> values = new ArrayList<>();
        for (NamedExpression field : fields) {
            declared.add(new Field(field.name(), field.type()));
            values.add(field.unaliased());
        }
        StructType type = new StructType(declared);
        return new Call(new Builder(method("build", type)), values, type);
    }

    private record Builder(Implementation implementation) implements ScalarFunction {
        @Override
        public String name() {
            return "struct";
        }

        @Override
        public Implementation implement(List<Expression> arguments, DataType result) {
            return implementation;
        }

        @Override
        public boolean buildsStruct() {
            return true;
        }
    }

    @Scalar
    public static void build(Value[] values, DataType type, Value out) {
        StructVector struct = (StructVector) out.ownVector(type);
        for (int i = 0; i < values.length; i++) {
            struct.fields[i].append(values[i]);
        }
        struct.appendStruct();
        out.setNested(struct, 0);
    }

    /** {@code value.name}: a struct's field, that field of each struct of an array, or a map's value. */
    public static Expression member(Expression value, String name, FunctionContext context) {
        if (value.type() instanceof StructType struct) {
            return field(value, ordinal(struct, name));
        }
        if (value.type() instanceof ArrayType array && array.element() instanceof StructType struct) {
            int ordinal = ordinal(struct, name);
            Field field = struct.field(ordinal);
            DataType type = new ArrayType(field.type());
            return new Call(new Member(field.name(), ordinal, method("readAll", ordinal, type)), List.of(value), type);
        }
        if (value.type() instanceof MapType) {
            return MapLookups.subscript(new Arguments("get_item", List.of(value, Literal.of(name)), context));
        }
        if (value.type() == AtomicType.NULL) {
            return value;
        }
        throw new SinterException(
                        "42000",
                        "Cannot read the field " + Names.quote(name) + " from a value of type "
                                + value.type().sql())
                .named("INVALID_EXTRACT_BASE_FIELD_TYPE");
    }

    /** The field of a struct at a position, counted from 0. */
    public static Expression field(Expression struct, int ordinal) {
        Field field = ((StructType) struct.type()).field(ordinal);
        return new Call(new Member(field.name(), ordinal, method("read", ordinal)), List.of(struct), field.type());
    }

    /** The position of the one field that has a name, in any case. */
    public static int ordinal(StructType type, String name) {
        List<String> names = new ArrayList<>();
        int found = -1;
        for (Field field : type.fieldList()) {
            if (field.name().equalsIgnoreCase(name)) {
                if (found >= 0) {
                    throw new SinterException("42000", type.sql() + " has several fields named " + Names.quote(name))
                            .named("AMBIGUOUS_REFERENCE_TO_FIELDS");
                }
                found = names.size();
            }
            names.add(field.name());
        }
        if (found < 0) {
            throw new SinterException(
                            "42704", type.sql() + " has no field " + Names.quote(name) + Names.suggest(name, names))
                    .named("FIELD_NOT_FOUND", "fieldName", Names.quote(name), "fields", Names.list(names));
        }
        return found;
    }

    /** The name of a column or of a field that is read, or else the fallback. */
    static String nameOf(Expression value, String fallback) {
        if (value instanceof Call call && call.function() instanceof Member member) {
            return member.name();
        }
        return value instanceof NamedExpression named ? named.name() : fallback;
    }

    private record Member(String name, int field, Implementation method) implements ScalarFunction {
        @Override
        public Implementation implement(List<Expression> arguments, DataType result) {
            return method;
        }

        @Override
        public String render(List<String> arguments) {
            return arguments.get(0) + "." + name;
        }
    }

    @Scalar(returnsNull = true)
    public static void read(ColumnVector structs, int row, int ordinal, Value out) {
        ((StructVector) structs).fields[ordinal].read(row, out);
    }

    @Scalar
    public static void readAll(ColumnVector vector, int row, int ordinal, DataType type, Value out) {
        ArrayVector arrays = (ArrayVector) vector;
        ArrayVector result = (ArrayVector) out.ownVector(type);
        ColumnVector field = ((StructVector) arrays.elements).fields[ordinal];
        result.elements.appendRange(field, arrays.starts[row], arrays.lengths[row]);
        result.appendArray(0);
        out.setNested(result, 0);
    }

    private static Implementation method(String name, Object... prepared) {
        return Implementation.of(StructFunctions.class, name, prepared);
    }
}
