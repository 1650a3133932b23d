package dev.sinter.profile;

import dev.sinter.metrics.OperatorMetrics;
import dev.sinter.metrics.OperatorMetrics.LineRange;
import dev.sinter.metrics.StageMetrics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A stage's source, lightly coloured, in which each line names the operators that wrote it. */
final class JavaListing {
    private static final Pattern TOKEN = Pattern.compile("(?<comment>//.*+|/\\*.*?\\*/)"
            + "|(?<text>\"(?:[^\"\\\\]++|\\\\.)*+\")"
            + "|(?<number>\\b(?:\\d[\\w.]*+|true\\b|false\\b|null\\b))"
            + "|(?<keyword>\\b(?:boolean|break|byte|case|catch|char|class|continue|default|do|double|else|extends"
            + "|final|finally|float|for|if|import|instanceof|int|long|new|private|protected|public|return|short|static"
            + "|switch|this|throw|try|void|while)\\b)"
            + "|(?<type>\\b[A-Z]\\w*+)");
    private static final List<String> KINDS = List.of("comment", "text", "number", "keyword", "type");

    private JavaListing() {}

    static String anchor(StageMetrics stage, int line) {
        return "line-" + stage.id() + "-" + line;
    }

    static void write(Html html, StageMetrics stage, List<OperatorMetrics> operators) {
        List<String> lines = stage.source().lines().toList();
        Map<Integer, String> writers = new HashMap<>();
        for (OperatorMetrics operator : operators) {
            for (LineRange range : operator.sourceLines()) {
                for (int line = range.first(); line <= Math.min(range.last(), lines.size()); line++) {
                    writers.merge(line, Integer.toString(operator.id()), (some, next) -> some + " " + next);
                }
            }
        }
        html.open("div", "class", "java", "tabindex", 0, "role", "group", "aria-label", "Java of stage " + stage.id());
        html.open("ol");
        for (int line = 1; line <= lines.size(); line++) {
            String written = writers.get(line);
            if (written == null) {
                html.open("li");
            } else {
                html.open("li", "id", anchor(stage, line), "data-operators", written);
            }
            colour(html, lines.get(line - 1));
            html.close();
        }
        html.close().close();
    }

    private static void colour(Html html, String line) {
        Matcher token = TOKEN.matcher(line);
        int done = 0;
        while (token.find()) {
            html.text(line.substring(done, token.start()));
            for (String kind : KINDS) {
                if (token.start(kind) >= 0) {
                    html.leaf("i", token.group(), "class", kind);
                }
            }
            done = token.end();
        }
        html.text(line.substring(done));
    }
}
