package dev.sinter.function.encoding;

import dev.sinter.vector.Value;

/** Takes apart, where it lies, a URL of the usual form {@code scheme://host:port/path?query#ref} in ASCII. */
final class PlainUrl {
    private static final int MOST_PORT_DIGITS = 5;
    private static final boolean[] IN_PATH = table("_-!.~'()*:@&=+$,;/");
    private static final boolean[] IN_QUERY = table("_-!.~'()*:@&=+$,;/?[]");

    private PlainUrl() {}

    private static boolean[] table(String marks) {
        boolean[] allowed = new boolean[1 << Byte.SIZE];
        for (byte character = 1; character > 0; character++) {
            allowed[character] = isLetter(character) || isDigit(character) || marks.indexOf(character) >= 0;
        }
        return allowed;
    }

    /** Points a holder at the part that {@link java.net.URI} would give, or says that the URL is of another form. */
    static boolean part(byte[] url, int start, int end, String name, Value out) {
        int colon = start;
        while (colon < end && isLetter(url[colon])) {
            colon++;
        }
        int host = colon + "://".length();
        if (colon == start || host >= end || url[colon] != ':' || url[colon + 1] != '/' || url[colon + 2] != '/') {
            return false;
        }
        int port = afterHost(url, host, end);
        int path = port < 0 ? port : afterPort(url, port, end);
        if (path < 0 || (path < end && url[path] != '/' && url[path] != '?' && url[path] != '#')) {
            return false;
        }
        int query = afterRun(url, path, end, IN_PATH);
        int ref = query < end && url[query] == '?' ? afterRun(url, query, end, IN_QUERY) : query;
        if (ref < end && (url[ref] != '#' || afterRun(url, ref + 1, end, IN_QUERY) < end)) {
            return false;
        }
        switch (name) {
            case "PROTOCOL" -> point(url, start, colon, out);
            case "AUTHORITY" -> point(url, host, path, out);
            case "HOST" -> point(url, host, port, out);
            case "FILE" -> point(url, path, ref, out);
            case "PATH" -> point(url, path, query, out);
            case "QUERY" -> point(url, query + 1, ref, out);
            case "REF" -> point(url, ref + 1, end, out);
            default -> out.setNull();
        }
        return true;
    }

    private static void point(byte[] url, int from, int to, Value out) {
        if (from > to) {
            out.setNull();
        } else {
            out.setBytes(url, from, to - from);
        }
    }

    /** The end of labels that have hyphens only inside, and of which the last starts with a letter; or -1. */
    private static int afterHost(byte[] url, int start, int end) {
        for (int label = start; ; ) {
            int at = label;
            while (at < end && (isLetter(url[at]) || isDigit(url[at]) || url[at] == '-')) {
                at++;
            }
            if (at == label || url[label] == '-' || url[at - 1] == '-') {
                return -1;
            }
            if (at == end || url[at] != '.') {
                return isLetter(url[label]) ? at : -1;
            }
            label = at + 1;
        }
    }

    private static int afterPort(byte[] url, int start, int end) {
        if (start == end || url[start] != ':') {
            return start;
        }
        int at = start + 1;
        while (at < end && at <= start + MOST_PORT_DIGITS && isDigit(url[at])) {
            at++;
        }
        return at;
    }

    private static int afterRun(byte[] url, int start, int end, boolean[] allowed) {
        int at = start;
        while (at < end && (allowed[url[at] & 0xFF] || isEscape(url, at, end))) {
            at++;
        }
        return at;
    }

    private static boolean isEscape(byte[] url, int at, int end) {
        return url[at] == '%' && end - at > 2 && (Hexadecimal.digit(url[at + 1]) | Hexadecimal.digit(url[at + 2])) >= 0;
    }

    private static boolean isLetter(byte character) {
        return (character | 0x20) >= 'a' && (character | 0x20) <= 'z';
    }

    private static boolean isDigit(byte character) {
        return character >= '0' && character <= '9';
    }
}
