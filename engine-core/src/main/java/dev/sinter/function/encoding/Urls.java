package dev.sinter.function.encoding;

import dev.sinter.SinterException;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.function.text.LastValueCache;
import dev.sinter.function.text.ResultBytes;
import dev.sinter.function.text.Utf8;
import dev.sinter.function.text.Utf8Validation;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Takes URLs apart, and escapes text for them. Nothing here looks up or contacts a host. */
public final class Urls {
    public static final String NAMES = "parse_url try_parse_url url_encode url_decode try_url_decode";

    private Urls() {}

    @SqlFunction(
            names = "parse_url",
            takes = "string, string, string?",
            returns = "string",
            description =
                    "A URL's PROTOCOL, AUTHORITY, USERINFO, HOST, FILE, PATH, QUERY or REF, or the value of one key"
                            + " in its QUERY; or NULL if it has none.",
            example = "parse_url('https://example.org/a?k=v', 'QUERY', 'k') => v")
    public static Expression parseUrl(Arguments call) {
        return parse(call, !call.failsOnError());
    }

    @SqlFunction(
            names = "try_parse_url",
            takes = "string, string, string?",
            returns = "string",
            description = "As parse_url, with NULL for a malformed URL.",
            example = "try_parse_url('not a url', 'HOST') => NULL")
    public static Expression tryParseUrl(Arguments call) {
        return parse(call, true);
    }

    private static Expression parse(Arguments call, boolean lenient) {
        Implementation method = Implementation.of(Urls.class, call.size() == 2 ? "part" : "parameter", lenient);
        return call.call(AtomicType.STRING, method.safeIf(lenient));
    }

    @Scalar(canFail = true, returnsNull = true)
    public static void part(
            byte[] url, int at, int length, byte[] name, int nameAt, int nameLength, boolean lenient, Value out) {
        String wanted = LastValueCache.get(out, String.class, name, nameAt, nameLength, given -> given);
        if (!PlainUrl.part(url, at, at + length, wanted, out)) {
            partOfAny(Utf8.string(url, at, length), wanted, lenient, out);
        }
    }

    static void partOfAny(String text, String name, boolean lenient, Value out) {
        String part = null;
        try {
            part = partOf(new URI(text), name);
        } catch (URISyntaxException e) {
            if (!lenient) {
                throw new SinterException(
                                "22P02",
                                "Invalid URL " + Utf8.excerpt(text) + ": " + e.getReason()
                                        + "; try_parse_url gives NULL instead",
                                e)
                        .named("INVALID_URL");
            }
        }
        if (part == null) {
            out.setNull();
        } else {
            out.setString(part);
        }
    }

    private static @Nullable String partOf(URI url, String name) {
        return switch (name) {
            case "PROTOCOL" -> url.getScheme();
            case "AUTHORITY" -> url.getRawAuthority();
            case "USERINFO" -> url.getRawUserInfo();
            case "HOST" -> url.getHost();
            case "FILE" -> url.getRawQuery() == null ? url.getRawPath() : url.getRawPath() + "?" + url.getRawQuery();
            case "PATH" -> url.getRawPath();
            case "QUERY" -> url.getRawQuery();
            case "REF" -> url.getRawFragment();
            default -> null;
        };
    }

    @Scalar(canFail = true, returnsNull = true)
    public static void parameter(
            byte[] url,
            int at,
            int length,
            byte[] name,
            int nameAt,
            int nameLength,
            byte[] key,
            int keyAt,
            int keyLength,
            boolean lenient,
            Value out) {
        if (!LastValueCache.get(out, String.class, name, nameAt, nameLength, given -> given)
                .equals("QUERY")) {
            out.setNull();
            return;
        }
        part(url, at, length, name, nameAt, nameLength, lenient, out);
        byte[] query = out.bytes;
        int end = out.isNull ? 0 : out.offset + out.length;
        for (int from = out.offset; from < end; ) {
            int next = from;
            while (next < end && query[next] != '&') {
                next++;
            }
            int equals = from + keyLength;
            if (equals < next
                    && query[equals] == '='
                    && Arrays.equals(query, from, equals, key, keyAt, keyAt + keyLength)) {
                out.setBytes(query, equals + 1, next - equals - 1);
                return;
            }
            from = next + 1;
        }
        out.setNull();
    }

    @SqlFunction(
            names = "url_encode",
            takes = "string",
            returns = "string",
            nullable = true,
            description = "The string as an HTML form sends it, with + for a space and % escapes.",
            example = "url_encode('a b/é') => a+b%2F%C3%A9")
    @Scalar
    public static void encode(byte[] text, int offset, int length, Value out) {
        byte[] target = ResultBytes.reserve(out, 3L * length);
        int size = 0;
        for (int at = offset; at < offset + length; at++) {
            byte next = text[at];
            if (next == ' ') {
                target[size++] = '+';
            } else if (next > 0 && (Character.isLetterOrDigit(next) || ".-*_".indexOf(next) >= 0)) {
                target[size++] = next;
            } else {
                target[size++] = '%';
                target[size++] = (byte) Hexadecimal.UPPER.charAt((next >> 4) & 15);
                target[size++] = (byte) Hexadecimal.UPPER.charAt(next & 15);
            }
        }
        out.setBytes(target, 0, size);
    }

    @SqlFunction(
            names = "url_decode",
            takes = "string",
            returns = "string",
            nullable = true,
            description = "The string that url_encode would turn into this one.",
            example = "url_decode('a+b%2F') => a b/")
    @Scalar(canFail = true)
    public static void decode(byte[] text, int offset, int length, Value out) {
        tryDecode(text, offset, length, out);
        if (out.isNull) {
            throw new SinterException(
                            "22546",
                            "Cannot decode " + Utf8.excerpt(Utf8.string(text, offset, length))
                                    + ": each % needs two hexadecimal digits; try_url_decode gives NULL instead")
                    .named("CANNOT_DECODE_URL");
        }
    }

    @SqlFunction(
            names = "try_url_decode",
            takes = "string",
            returns = "string",
            description = "As url_decode, with NULL for a malformed escape.",
            example = "try_url_decode('100%') => NULL")
    @Scalar(returnsNull = true)
    public static void tryDecode(byte[] text, int offset, int length, Value out) {
        byte[] target = out.buffer(length);
        int end = offset + length;
        int size = 0;
        for (int at = offset; at < end; at++) {
            int next = text[at] == '+' ? ' ' : text[at];
            if (next == '%') {
                next = end - at < 3 ? -1 : Hexadecimal.digit(text[at + 1]) << 4 | Hexadecimal.digit(text[at + 2]);
                if (next < 0) {
                    out.setNull();
                    return;
                }
                at += 2;
            }
            target[size++] = (byte) next;
        }
        out.setBytes(target, 0, size);
        if (!Utf8Validation.isValid(target, 0, size)) {
            out.setString(out.string());
        }
    }
}
