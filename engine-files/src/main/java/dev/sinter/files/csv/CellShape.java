package dev.sinter.files.csv;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Compares how cells of text are built. Times, addresses and codes have no type of their own, but those of one column have
 * the same marks in the same order, which a name above them has not.
 */
final class CellShape {
    private static final Pattern RUN = Pattern.compile("[\\p{L}\\p{N}]+");
    private static final Pattern DIGIT_OR_MARK = Pattern.compile("[\\d./\\\\:@#-]");
    private static final Pattern NUMBERED_NAME = Pattern.compile("([A-Za-z_][a-z_ ]+)(\\d{1,4})");
    private static final int LONGEST = 200;

    private CellShape() {}

    /**
     * Whether a cell is more than words, and at least half of some others are built like it. With none to compare it to, it
     * must not even start as a name does.
     */
    static boolean isAmong(String cell, List<String> others) {
        if (others.isEmpty()) {
            return DIGIT_OR_MARK.matcher(cell).lookingAt() && !cell.startsWith("#");
        }
        int alike = 0;
        for (String other : others) {
            alike += areAlike(cell, other) ? 1 : 0;
        }
        return alike > 0 && 2 * alike >= others.size();
    }

    private static boolean areAlike(String cell, String other) {
        if (!isPatterned(cell) || !isPatterned(other)) {
            return false;
        }
        Matcher name = NUMBERED_NAME.matcher(cell);
        if (name.matches()) {
            // Columns are called col1 or sha256, whatever they hold.
            Matcher value = NUMBERED_NAME.matcher(other);
            return value.matches()
                    && (name.group(1).equals(value.group(1)) || name.group(2).length() > 2);
        }
        return RUN.matcher(cell).replaceAll("w").equals(RUN.matcher(other).replaceAll("w"));
    }

    private static boolean isPatterned(String cell) {
        return cell.length() <= LONGEST && DIGIT_OR_MARK.matcher(cell).find();
    }
}
