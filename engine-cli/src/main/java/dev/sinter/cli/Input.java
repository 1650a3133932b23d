package dev.sinter.cli;

import dev.sinter.parser.ScriptStatements;
import dev.sinter.parser.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What was typed or pasted at the prompt.
 *
 * @param parts the statements, without their semicolons, and the shell's commands, in order
 * @param finished false if the last statement still lacks its semicolon
 */
record Input(List<Part> parts, boolean finished) {
    /** A command needs no semicolon. No statement begins as one does. */
    private static final Pattern COMMAND =
            Pattern.compile("(?i)([.\\\\][^\\r\\n]*|(?:help|exit|quit)[ \\t]*(?=;|--|\\R|\\z))");

    record Part(String text, boolean isCommand) {}

    static Input of(String typed) {
        List<Part> parts = new ArrayList<>();
        String rest = typed;
        List<Tokens.Token> tokens = Tokens.of(rest);
        int first = 0;
        while (first < tokens.size()) {
            int start = tokens.get(first).start();
            Matcher command = COMMAND.matcher(rest).region(start, rest.length());
            if (command.lookingAt()) {
                parts.add(new Part(command.group().replaceFirst("[\\s;]+$", ""), true));
                // A command's argument is not SQL, so a quote in it opens nothing.
                rest = rest.substring(command.end());
                tokens = Tokens.of(rest);
                first = 0;
                continue;
            }
            int end = ScriptStatements.end(rest, tokens, first);
            if (end == tokens.size()) {
                return new Input(parts, false);
            }
            if (end > first) {
                parts.add(new Part(rest.substring(start, tokens.get(end - 1).end()), false));
            }
            first = end + 1;
        }
        return new Input(parts, true);
    }
}
