package dev.sinter.function.format;

import dev.sinter.SinterException;
import dev.sinter.coercion.Coercion;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.function.Arguments;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.function.SqlFunction;
import dev.sinter.function.text.Utf8;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Layout;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.List;
import java.util.Locale;

/** Converts between numbers and text by a constant {@link NumberPicture}. */
public final class PictureFunctions {
    public static final String NAMES = "to_number try_to_number to_char to_varchar";

    private PictureFunctions() {}

    @SqlFunction(
            names = "to_number",
            takes = "string, string",
            returns = "decimal",
            description =
                    "The number that text stands for in a constant format of 0 and 9 for digits, a point or D, commas"
                            + " or G, $, and S, MI or PR for a sign.",
            example = "to_number('-1,234.5', 'S9,999.99') => -1234.50")
    public static Expression toNumber(Arguments call) {
        return toNumber(call, false);
    }

    @SqlFunction(
            names = "try_to_number",
            takes = "string, string",
            returns = "decimal",
            description = "As to_number, with NULL for text that does not fit the format.",
            example = "try_to_number('123', '99') => NULL")
    public static Expression tryToNumber(Arguments call) {
        return toNumber(call, true);
    }

    private static Expression toNumber(Arguments call, boolean lenient) {
        Literal format = call.constant(1);
        if (format.isNull()) {
            return Literal.nullOf(new DecimalType(10, 0));
        }
        NumberPicture picture = new NumberPicture(format.value().string());
        DecimalType type = new DecimalType(picture.wholeDigits + picture.scale, picture.scale);
        String method = type.layout() == Layout.WIDE ? "readWide" : "read";
        return call.call(
                type,
                Implementation.of(PictureFunctions.class, method, picture, lenient)
                        .nullsIf(!lenient, "present")
                        .safeIf(lenient));
    }

    @Scalar(canFail = true, returnsNull = true)
    public static long read(byte[] text, int offset, int length, NumberPicture picture, boolean lenient, Value out) {
        readWide(text, offset, length, picture, lenient, out);
        return out.low;
    }

    @Scalar(canFail = true, returnsNull = true)
    public static void readWide(
            byte[] text, int offset, int length, NumberPicture picture, boolean lenient, Value out) {
        PictureReader reader = out.state instanceof PictureReader kept ? kept : new PictureReader();
        out.state = reader;
        out.isNull = !reader.read(picture, text, offset, length, out);
        if (out.isNull && !lenient) {
            throw new SinterException(
                            "22018",
                            Utf8.excerpt(Utf8.string(text, offset, length)) + " does not fit the number format "
                                    + Utf8.excerpt(picture.text) + "; try_to_number gives NULL instead")
                    .named("INVALID_FORMAT.MISMATCH_INPUT");
        }
    }

    @SqlFunction(
            names = "to_char to_varchar",
            takes = "any, string",
            returns = "string",
            description =
                    "A number in a format of to_number, a date or a timestamp in a pattern of date_format, or a binary"
                            + " value in hex, base64 or utf-8.",
            example = "to_char(1234.5, '$9,999.00') => $1,234.50")
    public static Expression toChar(Arguments call) {
        DataType given = call.type(0);
        if (Coercion.isDatetime(given)) {
            return delegate(call, "date_format", call.get(0), call.get(1));
        }
        Literal format = call.constant(1);
        if (given == AtomicType.BINARY) {
            return switch (format.isNull() ? "" : format.value().string().trim().toLowerCase(Locale.ROOT)) {
                case "hex" -> delegate(call, "hex", call.get(0));
                case "base64" -> delegate(call, "base64", call.get(0));
                case "utf-8" -> delegate(call, "decode", call.get(0), Literal.of("UTF-8"));
                default ->
                    throw new SinterException("22023", "The format of a binary value must be hex, base64 or utf-8");
            };
        }
        if (!given.isNumeric() && given != AtomicType.STRING && given != AtomicType.NULL) {
            throw call.mismatch("it takes a number, a date, a timestamp or a binary value");
        }
        if (format.isNull()) {
            return Literal.nullOf(AtomicType.STRING);
        }
        DecimalType type = decimalFor(given);
        NumberPicture picture = new NumberPicture(format.value().string());
        return call.call(
                AtomicType.STRING,
                Implementation.of(PictureFunctions.class, "write", type, picture),
                List.of(call.cast(0, type), format));
    }

    private static DecimalType decimalFor(DataType type) {
        if (type.isFloating()) {
            return type == AtomicType.FLOAT ? new DecimalType(14, 7) : new DecimalType(30, 15);
        }
        return type.isNumeric() ? Coercion.asDecimal(type) : new DecimalType(DecimalType.MAX_PRECISION, 18);
    }

    private static Expression delegate(Arguments call, String function, Expression... arguments) {
        return FunctionRegistry.builtIn().resolve(function, List.of(arguments), call.context());
    }

    @Scalar(returnsNull = true, nulls = "$0")
    public static void write(Value number, DecimalType type, NumberPicture picture, Value out) {
        if (number.isNull) {
            out.setNull();
        } else {
            out.setString(PictureWriter.write(picture, number.decimal(type)));
        }
    }
}
