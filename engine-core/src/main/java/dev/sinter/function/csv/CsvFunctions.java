package dev.sinter.function.csv;

import dev.sinter.SinterException;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.function.document.OptionsArgument;
import dev.sinter.function.document.Schemas;
import dev.sinter.serde.FormatOptions;
import dev.sinter.types.AtomicType;
import dev.sinter.types.StructType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import java.util.List;

/** Functions on one record of CSV text. */
public final class CsvFunctions {
    public static final String NAMES = "from_csv to_csv schema_of_csv";

    private CsvFunctions() {}

    @SqlFunction(
            names = "from_csv",
            takes = "any, any, any?",
            returns = "the schema's struct",
            description = "Reads a CSV record by a schema and a map of options. A field that is missing or does not"
                    + " fit is NULL, or an error in the mode FAILFAST.",
            example = "from_csv('1,x', 'a INT, b STRING') => {\"a\":1,\"b\":\"x\"}")
    public static Expression fromCsv(Arguments call) {
        if (call.type(0) != AtomicType.STRING && call.type(0) != AtomicType.NULL) {
            throw call.mismatch("the record must be a string");
        }
        if (!(Schemas.parse(Schemas.text(call, 1)) instanceof StructType schema)) {
            throw new SinterException("42K07", "The schema of from_csv must be a struct");
        }
        FormatOptions options = OptionsArgument.read(call, 2);
        CsvToStructs.check(schema, options);
        Implementation method = Implementation.of(CsvFunctions.class, "read", schema, options);
        return call.call(schema, method.safeIf(!options.failsFast()), List.of(call.cast(0, AtomicType.STRING)));
    }

    @Scalar(canFail = true, returnsNull = true, nulls = "$0 | any!")
    public static void read(Value record, StructType schema, FormatOptions options, Value out) {
        if (out.state == null) {
            out.state = new CsvToStructs(schema, options);
        }
        if (record.isNull) {
            out.setNull();
        } else {
            ((CsvToStructs) out.state).read(record, out);
        }
    }

    @SqlFunction(
            names = "to_csv",
            takes = "any, any?",
            returns = "string",
            nullable = true,
            description = "A struct as a CSV record, written as a map of options says.",
            example = "to_csv(named_struct('a', 1, 'b', 'x')) => 1,x")
    public static Expression toCsv(Arguments call) {
        if (!(call.type(0) instanceof StructType schema)) {
            throw call.mismatch("it takes a struct");
        }
        if (schema.holdsVariant()) {
            throw call.mismatch("CSV cannot hold a variant; convert it with to_json");
        }
        FormatOptions options = OptionsArgument.read(call, 1);
        StructsToCsv.check(schema, options);
        Implementation method = Implementation.of(CsvFunctions.class, "write", schema, options);
        return call.call(AtomicType.STRING, method, List.of(call.get(0)));
    }

    @Scalar(canFail = true)
    public static void write(ColumnVector structs, int row, StructType schema, FormatOptions options, Value out) {
        if (out.state == null) {
            out.state = new StructsToCsv(schema, options, out);
        }
        ((StructsToCsv) out.state).write((StructVector) structs, row, out);
    }

    @SqlFunction(
            names = "schema_of_csv",
            takes = "any, any?",
            returns = "string",
            description = "The schema that a constant CSV record has, in the form that from_csv takes.",
            example = "schema_of_csv('1,abc') => STRUCT<_c0: INT, _c1: STRING>")
    public static Expression schemaOfCsv(Arguments call) {
        return Literal.of(Schemas.write(CsvToStructs.infer(Schemas.sample(call), OptionsArgument.read(call, 1))));
    }
}
