package dev.sinter.function.xml;

import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;

/** XPath 1.0 over XML text. The path is a constant. An empty document or path gives NULL. */
public final class XPathFunctions {
    public static final String NAMES =
            "xpath xpath_string xpath_boolean xpath_short xpath_int xpath_long xpath_float xpath_double xpath_number";

    private XPathFunctions() {}

    @SqlFunction(
            names = "xpath",
            takes = "string, string",
            returns = "array<string>",
            description =
                    "The texts and attributes of an XML document that a constant XPath finds. An element is NULL.",
            example = "xpath('<a><b>1</b><b>2</b></a>', 'a/b/text()') => [\"1\",\"2\"]")
    public static Expression nodes(Arguments call) {
        return search(call, new ArrayType(AtomicType.STRING));
    }

    @SqlFunction(
            names = "xpath_string",
            takes = "string, string",
            returns = "string",
            description = "The text of the first node that a constant XPath finds, or the empty string.",
            example = "xpath_string('<a><b>x</b></a>', 'a/b') => x")
    public static Expression text(Arguments call) {
        return search(call, AtomicType.STRING);
    }

    @SqlFunction(
            names = "xpath_boolean",
            takes = "string, string",
            returns = "boolean",
            description = "Whether a constant XPath is true, or finds a node.",
            example = "xpath_boolean('<a><b/></a>', 'a/c') => false")
    public static Expression truth(Arguments call) {
        return search(call, AtomicType.BOOLEAN);
    }

    @SqlFunction(
            names = "xpath_short xpath_int xpath_long",
            takes = "string, string",
            returns = "smallint, int or bigint",
            description = "What a constant XPath gives, as an integer. It is 0 where there is no number.",
            example = "xpath_int('<a><b>1</b><b>2</b></a>', 'sum(a/b)') => 3")
    public static Expression integer(Arguments call) {
        return search(
                call,
                switch (call.name()) {
                    case "xpath_short" -> AtomicType.SHORT;
                    case "xpath_int" -> AtomicType.INT;
                    default -> AtomicType.LONG;
                });
    }

    @SqlFunction(
            names = "xpath_float xpath_double xpath_number",
            takes = "string, string",
            returns = "float or double",
            description = "What a constant XPath gives, as a number. It is NaN where there is none.",
            example = "xpath_double('<a>1.5</a>', 'a') => 1.5")
    public static Expression real(Arguments call) {
        return search(call, call.name().equals("xpath_float") ? AtomicType.FLOAT : AtomicType.DOUBLE);
    }

    private static Expression search(Arguments call, DataType result) {
        Literal path = call.constant(1);
        if (!path.isNull() && path.value().length > 0) {
            XPathSearch.compile(path.value().string());
        }
        return call.call(result, Implementation.of(XPathFunctions.class, "evaluate", result));
    }

    @Scalar(canFail = true, returnsNull = true)
    public static void evaluate(Value xml, Value path, DataType result, Value out) {
        if (xml.isNull || path.isNull || xml.length == 0 || path.length == 0) {
            out.setNull();
            return;
        }
        if (out.state == null) {
            out.state = new XPathSearch(path.string());
        }
        ((XPathSearch) out.state).evaluate(xml, result, out);
    }
}
