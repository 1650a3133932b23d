package dev.sinter.profile;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compares two plans line by line. An operator that only changed its depth counts as unchanged. */
final class PlanDifference {
    /** Past this many pairs of lines, the part that differs is shown as replaced whole. */
    private static final long MAX_PAIRS = 4_000_000;

    enum Change {
        KEPT,
        REMOVED,
        ADDED
    }

    record Line(Change change, String text) {
        String operator() {
            return PlanDifference.operator(text);
        }

        String branches() {
            return text.substring(0, text.length() - operator().length());
        }
    }

    private PlanDifference() {}

    static List<Line> between(String before, String after) {
        List<String> old = before.lines().toList();
        List<String> fresh = after.lines().toList();
        List<String> left = old.stream().map(PlanDifference::operator).toList();
        List<String> right = fresh.stream().map(PlanDifference::operator).toList();
        int start = 0;
        int leftEnd = left.size();
        int rightEnd = right.size();
        while (start < leftEnd && start < rightEnd && left.get(start).equals(right.get(start))) {
            start++;
        }
        while (start < leftEnd && start < rightEnd && left.get(leftEnd - 1).equals(right.get(rightEnd - 1))) {
            leftEnd--;
            rightEnd--;
        }
        int[][] common = commonLengths(left.subList(start, leftEnd), right.subList(start, rightEnd));
        List<Line> lines = new ArrayList<>();
        add(lines, Change.KEPT, fresh.subList(0, start));
        int i = start;
        int j = start;
        while (common != null && i < leftEnd && j < rightEnd) {
            if (left.get(i).equals(right.get(j))) {
                lines.add(new Line(Change.KEPT, fresh.get(j++)));
                i++;
            } else if (common[i - start + 1][j - start] >= common[i - start][j - start + 1]) {
                lines.add(new Line(Change.REMOVED, old.get(i++)));
            } else {
                lines.add(new Line(Change.ADDED, fresh.get(j++)));
            }
        }
        add(lines, Change.REMOVED, old.subList(i, leftEnd));
        add(lines, Change.ADDED, fresh.subList(j, rightEnd));
        add(lines, Change.KEPT, fresh.subList(rightEnd, fresh.size()));
        return lines;
    }

    /**
     * The line that a changed one became or came from, where as many were added as were removed just before them.
     * Otherwise the line itself.
     */
    static Line counterpart(List<Line> lines, int index) {
        int first = index;
        int end = index;
        while (first > 0 && lines.get(first - 1).change() != Change.KEPT) {
            first--;
        }
        while (end < lines.size() && lines.get(end).change() != Change.KEPT) {
            end++;
        }
        int half = (end - first) / 2;
        boolean paired = end > index
                && (end - first) % 2 == 0
                && lines.get(first + half - 1).change() == Change.REMOVED
                && lines.get(first + half).change() == Change.ADDED;
        return lines.get(!paired ? index : index < first + half ? index + half : index - half);
    }

    private static void add(List<Line> lines, Change change, List<String> texts) {
        texts.forEach(text -> lines.add(new Line(change, text)));
    }

    /** A line without the branches that lead to it. */
    private static String operator(String line) {
        int start = 0;
        while (start < line.length() && " :+-".indexOf(line.charAt(start)) >= 0) {
            start++;
        }
        return line.substring(start);
    }

    /** The length of the longest common subsequence of each pair of endings, or null if there are too many. */
    private static int @Nullable [][] commonLengths(List<String> left, List<String> right) {
        if ((long) left.size() * right.size() > MAX_PAIRS) {
            return null;
        }
        int[][] lengths = new int[left.size() + 1][right.size() + 1];
        for (int i = left.size() - 1; i >= 0; i--) {
            for (int j = right.size() - 1; j >= 0; j--) {
                lengths[i][j] = left.get(i).equals(right.get(j))
                        ? lengths[i + 1][j + 1] + 1
                        : Math.max(lengths[i + 1][j], lengths[i][j + 1]);
            }
        }
        return lengths;
    }
}
