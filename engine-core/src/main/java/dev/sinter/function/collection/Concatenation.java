package dev.sinter.function.collection;

import dev.sinter.coercion.Coercion;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.function.text.ByteSearch;
import dev.sinter.function.text.ResultBytes;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.ShortBytes;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Builds strings from pieces, in the result holder's own array. */
public final class Concatenation {
    public static final String NAMES = "concat concat_ws repeat replace";

    private Concatenation() {}

    @SqlFunction(
            names = "concat",
            takes = "any...",
            returns = "string, binary or an array",
            description = "The strings, binary values or arrays one after another; NULL if any is NULL.",
            example = "concat('sin', 'ter', 1) => sinter1")
    public static Expression concat(Arguments call) {
        if (call.size() > 0 && call.type(0) instanceof ArrayType) {
            return ArrayFunctions.concat(call);
        }
        boolean binary = call.size() > 0;
        for (Expression piece : call.list()) {
            binary &= piece.type() == AtomicType.BINARY;
        }
        DataType type = binary ? AtomicType.BINARY : AtomicType.STRING;
        List<Expression> pieces = new ArrayList<>();
        for (int i = 0; i < call.size(); i++) {
            pieces.add(piece(call, i, type));
        }
        String method = pieces.size() == 2 ? "concatTwo" : "concatAll";
        return call.call(type, Implementation.of(Concatenation.class, method), pieces);
    }

    @SqlFunction(
            names = "concat_ws",
            takes = "string, any...",
            returns = "string",
            description =
                    "Strings and the elements of arrays, with the first argument between them. NULLs are left out.",
            example = "concat_ws('-', 'a', NULL, array('b', 'c')) => a-b-c")
    public static Expression concatWithSeparator(Arguments call) {
        List<Expression> arguments = new ArrayList<>(List.of(call.get(0)));
        BitSet arrays = new BitSet();
        for (int i = 1; i < call.size(); i++) {
            boolean array = call.type(i) instanceof ArrayType;
            arrays.set(i - 1, array);
            arguments.add(piece(call, i, array ? new ArrayType(AtomicType.STRING) : AtomicType.STRING));
        }
        return call.call(AtomicType.STRING, Implementation.of(Concatenation.class, "join", arrays), arguments);
    }

    private static Expression piece(Arguments call, int index, DataType type) {
        if (!Coercion.canImplicitlyCast(call.type(index), type)) {
            throw call.mismatch("argument " + (index + 1) + " does not convert to " + type.sql());
        }
        return call.cast(index, type);
    }

    @Scalar
    public static void concatTwo(
            byte[] left, int leftAt, int leftLength, byte[] right, int rightAt, int rightLength, Value out) {
        byte[] target = out.buffer((long) leftLength + rightLength);
        System.arraycopy(left, leftAt, target, 0, leftLength);
        System.arraycopy(right, rightAt, target, leftLength, rightLength);
        out.setBytes(target, 0, leftLength + rightLength);
    }

    @Scalar(returnsNull = true, nulls = "$all")
    public static void concatAll(Value[] pieces, Value out) {
        int size = 0;
        for (Value piece : pieces) {
            if (piece.isNull) {
                out.setNull();
                return;
            }
            size = ResultBytes.append(out, size, piece.bytes, piece.offset, piece.length);
        }
        ResultBytes.finish(out, size);
    }

    /** Writes the separator after every piece, and takes the last one back. */
    @Scalar
    public static void join(byte[] separator, int at, int length, Value[] pieces, BitSet arrays, Value out) {
        if (length == 1 && arrays.isEmpty()) {
            joinStrings(separator[at], pieces, out);
            return;
        }
        int size = 0;
        for (int i = 0; i < pieces.length; i++) {
            Value piece = pieces[i];
            if (piece.isNull) {
                continue;
            }
            if (!arrays.get(i)) {
                size = ResultBytes.append(out, size, piece.bytes, piece.offset, piece.length);
                size = ResultBytes.append(out, size, separator, at, length);
                continue;
            }
            ArrayVector array = (ArrayVector) piece.vector;
            BytesVector strings = (BytesVector) array.elements;
            int first = array.starts[piece.position];
            for (int element = first; element < first + array.lengths[piece.position]; element++) {
                if (!strings.isNull(element)) {
                    size = ResultBytes.append(
                            out, size, strings.data, strings.starts[element], strings.lengths[element]);
                    size = ResultBytes.append(out, size, separator, at, length);
                }
            }
        }
        ResultBytes.finish(out, Math.max(0, size - length));
    }

    private static void joinStrings(byte separator, Value[] pieces, Value out) {
        long total = 0;
        for (Value piece : pieces) {
            total += piece.isNull ? 0 : piece.length + 1L;
        }
        byte[] target = out.buffer(total);
        int size = 0;
        for (Value piece : pieces) {
            if (!piece.isNull) {
                ShortBytes.append(piece.bytes, piece.offset, target, size, piece.length);
                size += piece.length;
                target[size++] = separator;
            }
        }
        out.setBytes(target, 0, Math.max(0, size - 1));
    }

    @SqlFunction(
            names = "repeat",
            takes = "string, int",
            returns = "string",
            description = "The string so many times.",
            example = "repeat('ab', 3) => ababab")
    @Scalar(canFail = true)
    public static void repeat(byte[] text, int offset, int length, int times, Value out) {
        long total = (long) length * Math.max(0, times);
        byte[] target = ResultBytes.reserve(out, total);
        int size = (int) Math.min(length, total);
        System.arraycopy(text, offset, target, 0, size);
        while (size < total) {
            int more = (int) Math.min(size, total - size);
            System.arraycopy(target, 0, target, size, more);
            size += more;
        }
        out.setBytes(target, 0, size);
    }

    @SqlFunction(
            names = "replace",
            takes = "string, string, string = ''",
            returns = "string",
            description = "The string with the third argument, or nothing, in place of each occurrence of the second.",
            example = "replace('banana', 'an', 'o') => booa")
    @Scalar
    public static void replace(
            byte[] text,
            int offset,
            int length,
            byte[] sought,
            int soughtAt,
            int soughtLength,
            byte[] with,
            int withAt,
            int withLength,
            Value out) {
        int end = offset + length;
        int found = soughtLength == 0 ? -1 : ByteSearch.find(text, offset, end, sought, soughtAt, soughtLength);
        if (found < 0) {
            out.setBytes(text, offset, length);
            return;
        }
        if (soughtLength == 1 && withLength == 1) {
            out.copyBytes(text, offset, length);
            ByteSearch.exchange(out.buffer((long) length + Long.BYTES), length, sought[soughtAt], with[withAt]);
            out.setBytes(out.buffer(length), 0, length);
            return;
        }
        int size = 0;
        int from = offset;
        while (found >= 0) {
            size = ResultBytes.append(out, size, text, from, found - from);
            size = ResultBytes.append(out, size, with, withAt, withLength);
            from = found + soughtLength;
            found = ByteSearch.find(text, from, end, sought, soughtAt, soughtLength);
        }
        ResultBytes.finish(out, ResultBytes.append(out, size, text, from, end - from));
    }
}
