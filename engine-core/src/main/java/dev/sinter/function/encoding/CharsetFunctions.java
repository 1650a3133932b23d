package dev.sinter.function.encoding;

import dev.sinter.SinterException;
import dev.sinter.arithmetic.Operators;
import dev.sinter.cast.Casts;
import dev.sinter.coercion.Coercion;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Literal;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.function.text.LastValueCache;
import dev.sinter.function.text.Utf8;
import dev.sinter.function.text.Utf8Validation;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import dev.sinter.vector.ValueLimits;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Turns text into bytes and back, by a character set or a format that the call names. */
public final class CharsetFunctions {
    public static final String NAMES = "encode decode to_binary try_to_binary";

    private static final List<String> CHARSETS =
            List.of("US-ASCII", "ISO-8859-1", "UTF-8", "UTF-16BE", "UTF-16LE", "UTF-16", "UTF-32");

    private CharsetFunctions() {}

    @SqlFunction(
            names = "encode",
            takes = "string, string",
            returns = "binary",
            nullable = true,
            description = "The string's bytes in US-ASCII, ISO-8859-1, UTF-8, UTF-16BE, UTF-16LE, UTF-16 or UTF-32.",
            example = "hex(encode('é', 'ISO-8859-1')) => E9")
    @Scalar(canFail = true)
    public static void encode(byte[] text, int offset, int length, byte[] name, int nameAt, int nameLength, Value out) {
        CharsetEncoder encoder = LastValueCache.get(
                out,
                CharsetEncoder.class,
                name,
                nameAt,
                nameLength,
                given -> charset(given).newEncoder());
        if (encoder.charset().equals(StandardCharsets.UTF_8)) {
            Utf8Validation.makeValid(text, offset, length, out);
            return;
        }
        String characters = Utf8.string(text, offset, length);
        ValueLimits.checkValue((long) (encoder.averageBytesPerChar() * (double) characters.length()));
        try {
            ByteBuffer bytes = encoder.encode(CharBuffer.wrap(characters));
            out.setBytes(bytes.array(), bytes.arrayOffset(), bytes.limit());
        } catch (CharacterCodingException e) {
            throw new SinterException("22000", "The string has a character that " + encoder.charset() + " lacks", e)
                    .named("MALFORMED_CHARACTER_CODING");
        }
    }

    @SqlFunction(
            names = "decode",
            takes = "binary, string",
            returns = "string",
            description = "With two arguments, the text that bytes stand for in a character set. With more, the result"
                    + " that follows the first value equal to the first argument, or else a last default or NULL.",
            example = "decode(2, 1, 'one', 2, 'two', 'many') => two")
    @Scalar(canFail = true)
    public static void decode(
            byte[] bytes, int offset, int length, byte[] name, int nameAt, int nameLength, Value out) {
        CharsetDecoder decoder = LastValueCache.get(
                out,
                CharsetDecoder.class,
                name,
                nameAt,
                nameLength,
                given -> charset(given).newDecoder());
        if (decoder.charset().equals(StandardCharsets.UTF_8) && Utf8Validation.isValid(bytes, offset, length)) {
            out.setBytes(bytes, offset, length);
            return;
        }
        try {
            out.setString(decoder.decode(ByteBuffer.wrap(bytes, offset, length)).toString());
        } catch (CharacterCodingException e) {
            throw new SinterException("22000", "The bytes are not text in " + decoder.charset(), e)
                    .named("MALFORMED_CHARACTER_CODING");
        }
    }

    @SqlFunction(names = "decode", takes = "any, any, any, any...", returns = "the results' common type")
    public static Expression lookUp(Arguments call) {
        List<Expression> branches = new ArrayList<>();
        List<DataType> resultTypes = new ArrayList<>();
        for (int i = 1; i + 1 < call.size(); i += 2) {
            branches.add(
                    Operators.compare(Comparison.Operator.NULL_SAFE_EQUAL, call.get(0), call.get(i), call.dialect()));
            branches.add(call.get(i + 1));
            resultTypes.add(call.type(i + 1));
        }
        // As in Spark, the NULL that stands in for a missing default is a string.
        Expression otherwise = call.size() % 2 == 0 ? call.get(call.size() - 1) : Literal.nullOf(AtomicType.STRING);
        resultTypes.add(otherwise.type());
        DataType type = Coercion.commonType(resultTypes, call.dialect());
        if (type == null) {
            throw call.mismatch("the results must have a type in common").named("DATATYPE_MISMATCH.DATA_DIFF_TYPES");
        }
        for (int i = 1; i < branches.size(); i += 2) {
            branches.set(i, Casts.to(branches.get(i), type, call.dialect()));
        }
        branches.add(Casts.to(otherwise, type, call.dialect()));
        return new CaseWhen(branches);
    }

    private static Charset charset(String name) {
        if (!CHARSETS.contains(name.toUpperCase(Locale.ROOT))) {
            throw new SinterException(
                            "22023",
                            "The character set " + Utf8.excerpt(name) + " is none of " + String.join(", ", CHARSETS))
                    .named("INVALID_PARAMETER_VALUE.CHARSET");
        }
        return Charset.forName(name);
    }

    @SqlFunction(
            names = "to_binary",
            takes = "string, string = 'hex'",
            returns = "binary",
            description = "The bytes that a string stands for in a constant format: hex, base64 or utf-8.",
            example = "to_binary('aGk=', 'base64') => hi")
    public static Expression toBinary(Arguments call) {
        return toBinary(call, false);
    }

    @SqlFunction(
            names = "try_to_binary",
            takes = "string, string = 'hex'",
            returns = "binary",
            description = "As to_binary, with NULL in place of an error.",
            example = "try_to_binary('xyz') => NULL")
    public static Expression tryToBinary(Arguments call) {
        return toBinary(call, true);
    }

    private static Expression toBinary(Arguments call, boolean lenient) {
        Literal given = call.constant(1);
        String format = given.isNull() ? "" : given.value().string().toLowerCase(Locale.ROOT);
        if (format.equals("utf-8") || format.equals("utf8")) {
            List<Expression> arguments = List.of(call.get(0), Literal.of("UTF-8"));
            return call.call(AtomicType.BINARY, Implementation.of(CharsetFunctions.class, "encode"), arguments);
        }
        if (format.equals("hex") || format.equals("base64")) {
            Implementation method = Implementation.of(CharsetFunctions.class, "parse", format.equals("hex"), lenient);
            return call.call(AtomicType.BINARY, method.safeIf(lenient));
        }
        if (lenient || given.isNull()) {
            return Literal.nullOf(AtomicType.BINARY);
        }
        throw call.mismatch("the format must be hex, base64, utf-8 or utf8");
    }

    @Scalar(canFail = true, returnsNull = true)
    public static void parse(byte[] text, int offset, int length, boolean hex, boolean lenient, Value out) {
        if (hex) {
            Hexadecimal.unhex(text, offset, length, out);
        } else if (!Base64Text.decoded(text, offset, length, true, out)) {
            out.setNull();
        }
        if (out.isNull && !lenient) {
            throw new SinterException(
                            "22018",
                            Utf8.excerpt(Utf8.string(text, offset, length)) + " is not "
                                    + (hex ? "hexadecimal" : "Base64") + "; try_to_binary gives NULL instead")
                    .named("CONVERSION_INVALID_INPUT");
        }
    }
}
