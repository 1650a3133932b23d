package dev.sinter.corpus;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One block of a {@code .test} file. Blank lines separate blocks, and a line that begins with {@code #} is a comment. A
 * block is SQL, which must succeed, and then what its last statement must give:
 *
 * <pre>
 * names: a | b            the columns' names (optional)
 * rows: int | string      the columns' types, then a row on each line, in any order
 * ordered: int | string   the same, in this order
 * error: 22012 by zero    a SQLSTATE or its class, and a part of the message
 * at: 2:5                 the error's line and column (optional)
 * </pre>
 *
 * Values are written as {@code spark-sql} prints them, and an empty string as {@code (empty)}. A block that begins with
 * {@code file: name} writes its other lines to that file, in the folder that SQL calls <code>${directory}</code>.
 *
 * @param line where the block begins in its file
 * @param directives the lines with a colon above, by their first word
 * @param body the expected rows, or the file's lines
 */
record SqlCase(int line, String sql, Map<String, String> directives, List<String> body) {
    private static final Pattern DIRECTIVE = Pattern.compile("(names|rows|ordered|error|at|file): (.*)");
    private static final Set<String> WITH_BODY = Set.of("rows", "ordered", "file");

    static List<SqlCase> read(Path file) throws IOException {
        List<String> lines = Files.readAllLines(file);
        List<SqlCase> cases = new ArrayList<>();
        int start = 0;
        for (int i = 0; i <= lines.size(); i++) {
            if (i == lines.size() || lines.get(i).isBlank() || lines.get(i).startsWith("#")) {
                if (i > start) {
                    cases.add(parse(start + 1, lines.subList(start, i)));
                }
                start = i + 1;
            }
        }
        return cases;
    }

    private static SqlCase parse(int line, List<String> block) {
        StringJoiner sql = new StringJoiner("\n");
        Map<String, String> directives = new HashMap<>();
        for (int i = 0; i < block.size(); i++) {
            Matcher directive = DIRECTIVE.matcher(block.get(i));
            if (directive.matches()) {
                directives.put(directive.group(1), directive.group(2));
                if (WITH_BODY.contains(directive.group(1))) {
                    return new SqlCase(line, sql.toString(), directives, block.subList(i + 1, block.size()));
                }
            } else if (directives.isEmpty()) {
                sql.add(block.get(i));
            } else {
                throw new IllegalArgumentException("Line " + (line + i) + " is neither SQL nor an expectation");
            }
        }
        return new SqlCase(line, sql.toString(), directives, List.of());
    }
}
