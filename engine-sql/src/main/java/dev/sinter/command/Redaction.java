package dev.sinter.command;

import java.util.regex.Pattern;

/** Hides what looks like a secret from listings of settings and properties, which end up in logs. */
final class Redaction {
    static final String HIDDEN = "*********(redacted)";

    private static final Pattern SECRET =
            Pattern.compile("(?i)secret|password|passwd|pwd|token|credential|(access|account|api|private)[._-]?key");

    private Redaction() {}

    static boolean mentionsSecret(String text) {
        return SECRET.matcher(text).find();
    }
}
