package dev.sinter.function.xml;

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
import dev.sinter.types.DataType;
import dev.sinter.types.StructType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.List;

/** One XML element as a struct: a field is a child element, {@code _name} an attribute, and {@code _VALUE} the text. */
public final class XmlFunctions {
    public static final String NAMES = "from_xml to_xml schema_of_xml";

    private XmlFunctions() {}

    @SqlFunction(
            names = "from_xml",
            takes = "string, any, any?",
            returns = "the schema's struct",
            description = "Reads an XML element by a schema and a map of options. A field _name is an attribute, and"
                    + " _VALUE the text. From a value that does not fit onward fields are NULL, or it is an error in"
                    + " the mode FAILFAST.",
            example = "from_xml('<p id=\"7\"><a>1</a></p>', '_id INT, a INT') => {\"_id\":7,\"a\":1}")
    public static Expression fromXml(Arguments call) {
        DataType type = Schemas.parse(Schemas.text(call, 1));
        if (type.holdsVariant()) {
            throw SinterException.unsupported("reading XML as a variant");
        }
        if (!(type instanceof StructType schema)) {
            throw call.mismatch("the schema must be a struct");
        }
        FormatOptions options = OptionsArgument.read(call, 2);
        XmlToStructs.check(schema, options);
        return call.call(schema, Implementation.of(XmlFunctions.class, "read", schema, options), List.of(call.get(0)));
    }

    @Scalar(canFail = true, returnsNull = true)
    public static void read(Value record, StructType schema, FormatOptions options, Value out) {
        if (out.state == null) {
            out.state = new XmlToStructs(schema, options);
        }
        if (record.isNull) {
            out.setNull();
        } else {
            ((XmlToStructs) out.state).read(record, out);
        }
    }

    @SqlFunction(
            names = "to_xml",
            takes = "struct, any?",
            returns = "string",
            nullable = true,
            description = "A struct as an XML element, written as a map of options says.",
            example = "to_xml(named_struct('_id', 7, '_VALUE', 'x'), map('rowTag', 'p')) => <p id=\"7\">x</p>")
    public static Expression toXml(Arguments call) {
        if (call.type(0).holdsVariant()) {
            throw SinterException.unsupported("writing a variant as XML");
        }
        FormatOptions options = OptionsArgument.read(call, 1);
        XmlOptions.of(options);
        return call.call(
                AtomicType.STRING, Implementation.of(XmlFunctions.class, "write", options), List.of(call.get(0)));
    }

    @Scalar(canFail = true)
    public static void write(ColumnVector structs, int row, FormatOptions options, Value out) {
        if (out.state == null) {
            out.state = new StructsToXml(options, out);
        }
        ((StructsToXml) out.state).write(structs, row);
    }

    @SqlFunction(
            names = "schema_of_xml",
            takes = "any, any?",
            returns = "string",
            description = "The schema that a constant XML element has, in the form that from_xml takes.",
            example = "schema_of_xml('<p><a>1</a><a>2</a></p>') => STRUCT<a: ARRAY<BIGINT>>")
    public static Expression schemaOfXml(Arguments call) {
        Value sample = Schemas.sample(call);
        return Literal.of(Schemas.write(new XmlInference(OptionsArgument.read(call, 1)).infer(sample)));
    }
}
