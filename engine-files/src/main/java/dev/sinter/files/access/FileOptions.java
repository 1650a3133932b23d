package dev.sinter.files.access;

import dev.sinter.SinterException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The options of one table, whose names ignore case. It notes which were asked for, so that it can refuse the rest. */
public final class FileOptions {
    /** The condition of an option that neither Sinter nor Spark has. Its parameter {@code option} names it. */
    public static final String UNKNOWN = "UNKNOWN_OPTION";

    private final Map<String, String> unread = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    public FileOptions(Map<String, String> options) {
        options.forEach((name, value) -> {
            if (unread.put(name, value) != null) {
                throw invalid(name, "is given twice");
            }
        });
    }

    /** The failure of an option whose value cannot be right. */
    public static SinterException invalid(String name, String problem) {
        return new SinterException("42616", "The option `" + name + "` " + problem);
    }

    /** Whether an option is set, and has not been asked for yet. */
    public boolean has(String name) {
        return unread.containsKey(name);
    }

    /** Sets an option unless it is set, and tells whether it did. */
    public boolean inherit(String name, String value) {
        return unread.putIfAbsent(name, value) == null;
    }

    /** A copy of the options that have not been asked for yet. */
    public Map<String, String> unread() {
        return Map.copyOf(unread);
    }

    public String text(String name, String fallback) {
        String value = unread.remove(name);
        return value == null ? fallback : value;
    }

    /** An option that goes by two names. */
    public String text(String name, String synonym, String fallback) {
        String other = unread.remove(synonym);
        String value = text(name, other == null ? fallback : other);
        if (other != null && !other.equals(value)) {
            throw invalid(name, "contradicts `" + synonym + "`");
        }
        return value;
    }

    public boolean flag(String name, boolean fallback) {
        String value = text(name, String.valueOf(fallback));
        if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
            throw invalid(name, "must be true or false, not '" + value + "'");
        }
        return Boolean.parseBoolean(value);
    }

    /** Accepts an option only with the value that says what the reader does anyway. */
    public void expect(String name, String only) {
        String value = text(name, only);
        if (!value.equalsIgnoreCase(only)) {
            throw SinterException.unsupported("the option `" + name + "` with the value '" + value + "'");
        }
    }

    /**
     * Fails on the options that have not been asked for, as unsupported if they are listed and otherwise as unknown.
     * Those that Spark has for another purpose are passed over, as they are there.
     */
    public void refuseOthers(List<String> unsupported) {
        for (String name : unsupported) {
            if (unread.containsKey(name)) {
                throw SinterException.unsupported("the option `" + name + "`");
            }
        }
        for (String name : unread.keySet()) {
            if (SparkOptions.isLacking(name)) {
                throw SinterException.unsupported("the option `" + name + "`");
            }
            if (!SparkOptions.isKnown(name)) {
                throw invalid(name, "is unknown").named(UNKNOWN, "option", name);
            }
        }
    }
}
