package dev.sinter.profile;

import dev.sinter.metrics.OperatorMetrics;
import java.util.regex.Pattern;

/** What the drawing of the plan says about one operator. */
final class OperatorCard {
    private static final int LINE = 15;
    private static final int FRAME = 26;
    private static final int MAX_CHARACTERS = 200;

    /** A quoted text, which stays, or what a card has no room for: a column's number, or the folders above a file. */
    private static final Pattern CLUTTER = Pattern.compile("('[^']*+'?)|#\\d++|(?<= )/(?:[^ /]++/)++(?=[^ ])");

    private OperatorCard() {}

    static int height(OperatorMetrics operator) {
        return FRAME + LINE * ((summary(operator).isEmpty() ? 0 : 1) + (hasCosts(operator) ? 1 : 0));
    }

    static void write(Html html, OperatorMetrics operator) {
        String summary = summary(operator);
        String style = operator.stage().isPresent() ? "card" : "card unfused";
        html.open("a", "class", style, "href", "#operator-" + operator.id(), "data-operator", operator.id());
        html.leaf("b", operator.name());
        if (!summary.isEmpty()) {
            html.leaf("span", summary, "class", "summary", "title", summary);
        }
        if (hasCosts(operator)) {
            html.open("span", "class", "costs");
            if (operator.spilledBytes() > 0) {
                html.span("warning", "spilled " + Units.bytes(operator.spilledBytes()));
            }
            if (operator.peakMemory() > 0) {
                html.leaf("span", Units.bytes(operator.peakMemory()), "title", "Peak memory");
            }
            operator.times().forEach((name, time) -> html.leaf("span", name + " " + Units.time(time)));
            html.close();
        }
        html.close();
    }

    /** The operator's line in the plan, without its name. */
    static String arguments(OperatorMetrics operator) {
        String line = operator.description();
        return line.startsWith(operator.name())
                ? line.substring(operator.name().length()).strip()
                : line;
    }

    private static String summary(OperatorMetrics operator) {
        return Units.shortened(CLUTTER.matcher(arguments(operator)).replaceAll("$1"), MAX_CHARACTERS);
    }

    private static boolean hasCosts(OperatorMetrics operator) {
        return operator.peakMemory() > 0
                || operator.spilledBytes() > 0
                || !operator.times().isEmpty();
    }
}
