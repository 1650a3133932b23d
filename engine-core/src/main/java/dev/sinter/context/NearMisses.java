package dev.sinter.context;

import dev.sinter.SinterException;
import dev.sinter.text.Names;
import java.util.Locale;

/** Refuses an application's key that is probably a setting misspelled, which would otherwise silently do nothing. */
final class NearMisses {
    /** In a shorter name, two changed letters make another word. */
    private static final int LONG_NAME = 10;

    private NearMisses() {}

    static void check(String key) {
        String lower = key.toLowerCase(Locale.ROOT);
        String name = lower.replaceFirst("^(spark\\.)?sinter\\.", "");
        for (Setting setting : Setting.values()) {
            if (isNear(name, setting.key())) {
                throw refusal(key, setting.key());
            }
            String sparkKey = setting.sparkKey();
            if (sparkKey != null && isNear(name, sparkKey)) {
                throw refusal(key, sparkKey);
            }
        }
    }

    private static boolean isNear(String given, String known) {
        String one = letters(given);
        String other = letters(known);
        int most = other.length() < LONG_NAME ? 1 : 2;
        return Math.abs(one.length() - other.length()) <= most
                && (Names.distance(one, other) <= most || hasNeighboursSwapped(one, other));
    }

    private static boolean hasNeighboursSwapped(String given, String known) {
        for (int i = 0; i + 1 < known.length(); i++) {
            if (given.equals(known.substring(0, i) + known.charAt(i + 1) + known.charAt(i) + known.substring(i + 2))) {
                return true;
            }
        }
        return false;
    }

    private static String letters(String key) {
        return key.toLowerCase(Locale.ROOT).replaceAll("[-_. ]", "");
    }

    private static SinterException refusal(String key, String meant) {
        return new SinterException(
                "42704",
                "There is no setting named '" + key + "'. Did you mean " + meant
                        + "? For a key of your own by that name, set hivevar:" + key);
    }
}
