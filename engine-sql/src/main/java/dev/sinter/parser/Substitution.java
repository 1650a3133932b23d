package dev.sinter.parser;

import dev.sinter.SinterException;
import dev.sinter.context.SessionKeys;
import dev.sinter.parser.grammar.SinterParser;
import dev.sinter.text.Names;
import dev.sinter.tree.Origin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A statement's text with each {@code ${key}} replaced by what the key was set to, and the way back from a place in that
 * text to the place that the user wrote. Comments other than hints are left alone.
 */
final class Substitution {
    static final String OPENING = "${";

    private static final int MAX_DEPTH = 32;
    private static final int MAX_KEY_LENGTH = 256;
    private static final int MAX_KEY_DEPTH = 4;

    /** The most characters that references may stand for in one statement, at all depths together. */
    private static final int MAX_INSERTED = 4 * SessionKeys.MAX_CHARACTERS;

    /** A reference as written, and where its value ends in the new text. */
    private record Replaced(int writtenStart, int writtenEnd, int end) {}

    private final String written;
    private final SessionKeys keys;

    /** By where their values start in the new text. Of several that start at one place, all but the last are empty. */
    private final TreeMap<Integer, Replaced> replaced = new TreeMap<>();

    private final Map<String, String> expanded = new HashMap<>();
    private final Set<String> expanding = new LinkedHashSet<>();
    private final String sql;
    private long inserted;

    Substitution(String written, boolean doubleQuotedIdentifiers, SessionKeys keys) {
        this.written = TextLimits.checkLength(written);
        this.keys = keys;
        sql = replaceAll(new Scanner(written, doubleQuotedIdentifiers));
    }

    String sql() {
        return sql;
    }

    /** A place in a value is that of its whole reference. */
    Origin origin(int start, int end) {
        int from = writtenPlace(start, false);
        return new Origin(written, from, end > start ? writtenPlace(end - 1, true) : from);
    }

    /** Where the char at a place in the new text starts or ends in the written one. */
    private int writtenPlace(int place, boolean itsEnd) {
        Map.Entry<Integer, Replaced> before = replaced.floorEntry(place);
        if (before == null) {
            return itsEnd ? place + 1 : place;
        }
        Replaced reference = before.getValue();
        if (place < reference.end()) {
            return itsEnd ? reference.writtenEnd() : reference.writtenStart();
        }
        return reference.writtenEnd() + place - reference.end() + (itsEnd ? 1 : 0);
    }

    private String replaceAll(Scanner scanner) {
        boolean hasOwnKeys = keys.hasApplicationKeys();
        StringBuilder text = new StringBuilder();
        int copied = 0;
        int type = scanner.next();
        for (int at = written.indexOf(OPENING); at >= 0; at = written.indexOf(OPENING, Math.max(at + 1, copied))) {
            while (scanner.end() <= at) {
                type = scanner.next();
            }
            int end = endOfReference(written, at);
            boolean inComment =
                    scanner.start() > at || (type == Scanner.COMMENT && !written.startsWith("/*+", scanner.start()));
            if (end < 0 || inComment) {
                continue;
            }
            boolean quoted = type == SinterParser.STRING || type == SinterParser.QUOTED_IDENTIFIER;
            try {
                String key = expand(written.substring(at + OPENING.length(), end - 1));
                String value = valueOf(key);
                if (value != null) {
                    text.append(written, copied, at);
                    replaced.put(text.length(), new Replaced(at, end, text.length() + value.length()));
                    text.append(value);
                    copied = end;
                    TextLimits.checkTokens(replaced.size());
                } else if (!quoted || isMeantAsReference(key, hasOwnKeys)) {
                    throw notSet(key, quoted);
                }
            } catch (SinterException e) {
                throw e.at(new Origin(written, at, end));
            }
        }
        return text.append(written, copied, written.length()).toString();
    }

    /** A session that sets no keys of its own may well have such text in a string, as for {@code regexp_replace}. */
    private static boolean isMeantAsReference(String key, boolean hasOwnKeys) {
        if (!SessionKeys.withoutPrefix(key).equals(key)) {
            return true;
        }
        return hasOwnKeys && (key.indexOf(':') < 0 || readsOutside(key));
    }

    private static boolean readsOutside(String key) {
        return key.startsWith("env:") || key.startsWith("system:");
    }

    /** The place after the closing brace, or -1 if no key follows the opening. A key may hold references itself. */
    private static int endOfReference(String text, int start) {
        int first = start + OPENING.length();
        int depth = 1;
        for (int at = first; at < Math.min(text.length(), first + MAX_KEY_LENGTH); at++) {
            char next = text.charAt(at);
            if (depth > MAX_KEY_DEPTH || Character.isWhitespace(next) || "'\"`".indexOf(next) >= 0) {
                return -1;
            }
            depth += text.startsWith(OPENING, at) ? 1 : next == '}' ? -1 : 0;
            if (depth == 0) {
                return at == first ? -1 : at + 1;
            }
        }
        return -1;
    }

    /** A key's value with its own references replaced, or null if it is not set. */
    private @Nullable String valueOf(String key) {
        String value = expanded.get(key);
        if (value == null) {
            String stored = keys.get(key);
            if (stored == null) {
                return null;
            }
            if (!expanding.add(key)) {
                List<String> circle = new ArrayList<>(expanding);
                circle.add(key);
                throw new SinterException("42K0H", "A key's value refers to itself: " + String.join(" -> ", circle));
            }
            if (expanding.size() > MAX_DEPTH) {
                throw new SinterException("54001", "Keys refer to keys more than " + MAX_DEPTH + " deep");
            }
            value = expand(stored);
            expanding.remove(key);
            expanded.put(key, value);
        }
        inserted += value.length();
        if (inserted > MAX_INSERTED) {
            throw new SinterException(
                    "54000", "The statement's references stand for more than " + MAX_INSERTED + " characters");
        }
        return value;
    }

    /** Replaces the references in a value or in a key. One inside a key stays if it is not set, and so that key is not. */
    private String expand(String text) {
        StringBuilder result = new StringBuilder();
        int copied = 0;
        for (int at = text.indexOf(OPENING); at >= 0; at = text.indexOf(OPENING, Math.max(at + 1, copied))) {
            int end = endOfReference(text, at);
            if (end >= 0) {
                String key = expand(text.substring(at + OPENING.length(), end - 1));
                String value = valueOf(key);
                if (value == null && !expanding.isEmpty() && isMeantAsReference(key, true)) {
                    throw notSet(key, false);
                }
                result.append(text, copied, value == null ? end : at).append(value == null ? "" : value);
                copied = end;
            }
        }
        return result.append(text, copied, text.length()).toString();
    }

    private SinterException notSet(String key, boolean quoted) {
        String name = SessionKeys.withoutPrefix(key);
        String suggestion = Names.suggest(name, keys.toMap().keySet());
        String hint = readsOutside(key)
                ? ". The environment and system properties are never read: pass the value with SET or -d"
                : suggestion.isEmpty()
                        ? ". Give it a value with SET hivevar:" + name + " = ... or with -d"
                        : suggestion;
        String escape = quoted ? (hint.endsWith("?") ? "" : ".") + " For the text itself, write $\\{ in a string" : "";
        return new SinterException("42P02", OPENING + key + "} is not set" + hint + escape);
    }
}
