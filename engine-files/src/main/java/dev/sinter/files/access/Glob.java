package dev.sinter.files.access;

import dev.sinter.SinterException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Patterns of names: {@code *}, {@code ?}, {@code [a-c]}, {@code [^a]}, {@code {a,b}}, and a backslash to escape. */
final class Glob {
    private static final int MAX_ALTERNATIVES = 10_000;

    /** Windows has no path with a wildcard in it, so there a path holds these characters for private use instead. */
    private static final char STAR = '\uF02A';

    private static final char QUESTION_MARK = '\uF03F';

    private Glob() {}

    /** A pattern in a form that a path on Windows can hold. */
    static String disguised(String pattern) {
        return pattern.replace('*', STAR).replace('?', QUESTION_MARK);
    }

    /** A path as it was written. */
    static String text(Path path) {
        return isOnWindows(path) ? path.toString().replace(STAR, '*').replace(QUESTION_MARK, '?') : path.toString();
    }

    /** A path as a pattern whose names are parted by slashes, which leaves the backslash to escape. */
    static String of(Path path) {
        return isOnWindows(path) ? text(path).replace('\\', '/') : path.toString();
    }

    private static boolean isOnWindows(Path path) {
        return path.getFileSystem().getSeparator().equals("\\");
    }

    static boolean isPattern(String text) {
        for (int i = 0; i < text.length(); i++) {
            if ("*?[{\\".indexOf(text.charAt(i)) >= 0) {
                return true;
            }
        }
        return false;
    }

    /** The patterns without braces that together mean the same. An alternative may span several folders. */
    static List<String> alternatives(String pattern) {
        List<String> all = new ArrayList<>(List.of(pattern));
        for (int i = 0; i < all.size(); ) {
            List<String> split = splitFirstGroup(all.get(i));
            if (split.isEmpty()) {
                i++;
            } else {
                all.remove(i);
                all.addAll(i, split);
            }
            if (all.size() > MAX_ALTERNATIVES) {
                throw new SinterException(
                        "54000", "The pattern " + pattern + " has over " + MAX_ALTERNATIVES + " alternatives");
            }
        }
        return all;
    }

    private static List<String> splitFirstGroup(String pattern) {
        List<Integer> marks = new ArrayList<>();
        int depth = 0;
        for (int i = 0; i < pattern.length(); i++) {
            char c = pattern.charAt(i);
            if (c == '\\') {
                i++;
            } else if ((c == '{' && depth++ == 0) || (c == ',' && depth == 1)) {
                marks.add(i);
            } else if (c == '}' && depth > 0 && --depth == 0) {
                marks.add(i);
                List<String> split = new ArrayList<>();
                for (int k = 1; k < marks.size(); k++) {
                    split.add(pattern.substring(0, marks.get(0))
                            + pattern.substring(marks.get(k - 1) + 1, marks.get(k))
                            + pattern.substring(i + 1));
                }
                return split;
            }
        }
        return List.of();
    }

    /** The test for one name. A bracket or brace that is never closed stands for itself. */
    static Pattern compile(String pattern) {
        StringJoiner any = new StringJoiner("|");
        for (String alternative : alternatives(pattern)) {
            any.add(regex(alternative));
        }
        try {
            return Pattern.compile(any.toString(), Pattern.DOTALL);
        } catch (PatternSyntaxException e) {
            throw new SinterException("42616", "The pattern " + pattern + " is faulty: " + e.getDescription(), e);
        }
    }

    private static String regex(String pattern) {
        StringBuilder regex = new StringBuilder();
        boolean inClass = false;
        boolean afterStar = false;
        for (int i = 0; i < pattern.length(); ) {
            int c = pattern.codePointAt(i);
            i += Character.charCount(c);
            if (c == '\\' && i < pattern.length()) {
                c = pattern.codePointAt(i);
                i += Character.charCount(c);
                appendLiteral(regex, c);
            } else if (inClass && (c == ']' || c == '-')) {
                regex.append((char) c);
                inClass = c == '-';
            } else if (!inClass && c == '[' && pattern.indexOf(']', i + 1) > 0) {
                boolean negated = pattern.charAt(i) == '^' || pattern.charAt(i) == '!';
                regex.append(negated ? "[^" : "[");
                i += negated ? 1 : 0;
                inClass = true;
            } else if (!inClass && c == '*') {
                // Taking the first place where the text up to the next star fits keeps the search linear.
                regex.append(afterStar ? ")(?>.*?" : "(?>.*?");
                afterStar = true;
            } else if (!inClass && c == '?') {
                regex.append('.');
            } else {
                appendLiteral(regex, c);
            }
        }
        return regex.append(afterStar ? "\\z)" : "").toString();
    }

    private static void appendLiteral(StringBuilder regex, int codePoint) {
        regex.append("\\x{").append(Integer.toHexString(codePoint)).append('}');
    }
}
