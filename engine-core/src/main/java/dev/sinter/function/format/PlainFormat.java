package dev.sinter.function.format;

import dev.sinter.function.text.ResultBytes;
import dev.sinter.function.text.Utf8;
import dev.sinter.function.text.Utf8Validation;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.vector.Value;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A format for {@code format_string}. If it has only the usual specifiers, such as %s, %05d and %.2f, it is filled on bytes. */
final class PlainFormat {
    private static final int LONGEST = 1000;
    private static final int USUAL_DECIMALS = 6;
    private static final Pattern SPECIFIER = Pattern.compile("%(?:([-0])?([1-9]\\d?))?(?:([sd])|(?:\\.(\\d))?f)");

    /** Some text and the specifier after it. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Part(byte[] before, char flag, int width, char conversion, int decimals) {}

    final String text;

    private final List<Part> parts = new ArrayList<>();
    /** The text after the last specifier, or null if the format is not of the usual kind. */
    private final byte @Nullable [] ending;

    PlainFormat(String text) {
        this.text = text;
        ending = text.length() > LONGEST ? null : parse();
    }

    private byte @Nullable [] parse() {
        StringBuilder before = new StringBuilder();
        Matcher specifier = SPECIFIER.matcher(text);
        int at = 0;
        while (at < text.length()) {
            if (text.charAt(at) != '%' || text.startsWith("%%", at)) {
                before.append(text.charAt(at));
                at += text.charAt(at) == '%' ? 2 : 1;
            } else if (specifier.region(at, text.length()).lookingAt()) {
                char conversion =
                        specifier.group(3) == null ? 'f' : specifier.group(3).charAt(0);
                int decimals = specifier.group(4) == null ? USUAL_DECIMALS : Integer.parseInt(specifier.group(4));
                parts.add(new Part(
                        before.toString().getBytes(StandardCharsets.UTF_8),
                        specifier.group(1) == null ? ' ' : specifier.group(1).charAt(0),
                        specifier.group(2) == null ? 0 : Integer.parseInt(specifier.group(2)),
                        conversion,
                        conversion == 'f' ? decimals : 0));
                before.setLength(0);
                at = specifier.end();
            } else {
                return null;
            }
        }
        return before.toString().getBytes(StandardCharsets.UTF_8);
    }

    /** Puts the result in a holder, or says that these arguments are for the JDK, as all faults are. */
    boolean fill(Value[] values, List<DataType> types, Value out) {
        if (ending == null || values.length < parts.size()) {
            return false;
        }
        int size = 0;
        for (int i = 0; i < parts.size() && size >= 0; i++) {
            Part part = parts.get(i);
            size = ResultBytes.append(out, size, part.before, 0, part.before.length);
            if (values[i].isNull || (part.conversion == 's' && part.flag == '0')) {
                return false;
            }
            size = part.conversion == 's' && types.get(i) == AtomicType.STRING
                    ? appendString(part, values[i], size, out)
                    : appendNumber(part, values[i], types.get(i), size, out);
        }
        if (size >= 0) {
            ResultBytes.finish(out, ResultBytes.append(out, size, ending, 0, ending.length));
        }
        return size >= 0;
    }

    /** Returns the new size, or -1. */
    private static int appendString(Part part, Value string, int size, Value out) {
        if (!Utf8.isAscii(string.bytes, string.offset, string.offset + string.length)
                && (part.width > 0 || !Utf8Validation.isValid(string.bytes, string.offset, string.length))) {
            return -1;
        }
        int start = pad(part, string.length, size, out);
        System.arraycopy(string.bytes, string.offset, out.buffer(0), start, string.length);
        return size + Math.max(part.width, string.length);
    }

    private static int appendNumber(Part part, Value number, DataType type, int size, Value out) {
        boolean fits = part.conversion == 'f' ? type.isFloating() || type instanceof DecimalType : type.isIntegral();
        long units = fits ? FixedPoint.round(number, type, part.decimals, false) : -1;
        if (units < 0) {
            return -1;
        }
        boolean negative = FixedPoint.isNegative(number, type);
        int length = FixedPoint.length(units, part.decimals, false) + (negative ? 1 : 0);
        int start = pad(part, length, size, out);
        if (negative) {
            byte[] target = out.buffer(0);
            target[part.flag == '0' ? size : start] = '-';
        }
        FixedPoint.write(out.buffer(0), start + length, units, part.decimals, false);
        return size + Math.max(part.width, length);
    }

    /** Fills a field with its padding, and returns where in it so many bytes start. */
    private static int pad(Part part, int length, int size, Value out) {
        byte[] target = ResultBytes.reserve(out, (long) size + Math.max(part.width, length));
        Arrays.fill(target, size, size + part.width, (byte) (part.flag == '0' ? '0' : ' '));
        return part.flag == '-' ? size : size + Math.max(0, part.width - length);
    }
}
