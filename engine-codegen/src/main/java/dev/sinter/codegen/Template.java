package dev.sinter.codegen;

import dev.sinter.SinterException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Java source with named holes, written {@code $name}. It has one statement on a line, and every brace ends or starts
 * its line. A hole that is alone on its line may be filled by code that emits statements.
 */
public final class Template {
    /** The lines of each template, which are constants of the generator. */
    private static final Map<String, List<String>> LINES = new ConcurrentHashMap<>();

    private final CodegenContext context;
    private final String text;
    private final Map<String, String> values = new HashMap<>();
    private final Map<String, Runnable> bodies = new HashMap<>();

    Template(CodegenContext context, String text) {
        this.context = context;
        this.text = text;
    }

    /** Fills a hole with Java source, never with users' text. */
    public Template with(String hole, Object source) {
        values.put(hole, source.toString());
        return this;
    }

    /** Fills a line with whatever the action emits. */
    public Template body(String hole, Runnable action) {
        bodies.put("$" + hole, action);
        return this;
    }

    public void emit() {
        for (String line : LINES.computeIfAbsent(
                text, key -> key.lines().map(String::strip).toList())) {
            Runnable body = bodies.get(line);
            if (body != null) {
                body.run();
            } else {
                context.lines(fill(line));
            }
        }
    }

    public String render() {
        return fill(text);
    }

    private String fill(String line) {
        StringBuilder filled = new StringBuilder();
        int from = 0;
        for (int start = line.indexOf('$'); start >= 0; start = line.indexOf('$', from)) {
            int end = start + 1;
            while (end < line.length() && Character.isLetterOrDigit(line.charAt(end))) {
                end++;
            }
            String value = values.get(line.substring(start + 1, end));
            if (value == null) {
                throw SinterException.internal("nothing fills a hole in " + line);
            }
            filled.append(line, from, start).append(value);
            from = end;
        }
        return filled.append(line, from, line.length()).toString();
    }
}
