package dev.sinter.fuzz;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Damages statements. Most changes put like for like, so that many results get past the parser. */
final class Mutations {
    private static final Pattern TOKEN =
            Pattern.compile("'[^']*'|`[^`]*`|[0-9][\\w.]*|\\w+|/\\*\\+|\\*/|<=>|[<>!=]=|<>|->|=>|::|\\|\\||\\S");
    private static final String CHARACTERS = "'\"`\\/*-+(),.;:?$%{}[]<>=!|&^~@# \n\t\0eExX019_é\u202e\ud83d\ude00";
    private static final List<String> VALUES = List.of(
            ("NULL;0;-1;1;2147483647;-2147483648;9223372036854775807;1e308;1e-400;0.0;99999999999999999999999999999999999999"
                            + ";1E+2147483647BD;'';'%';'\\\\';'(';X'00';true;*;?;:p;array();map();struct();array(NULL)"
                            + ";map(1, 2);named_struct('a', NULL);(SELECT 1);(SELECT NULL WHERE false);count(*);rand()"
                            + ";max(1) OVER ();explode(array(1));x -> x;(1, 2);DATE '0001-01-01';INTERVAL 1 DAY"
                            + ";INTERVAL 1 MONTH;TIMESTAMP '9999-12-31 23:59:59';double('NaN');DEFAULT;grouping_id()"
                            + ";EXISTS (SELECT 1);IDENTIFIER('a');input_file_name();current_date;``;a => 1")
                    .split(";", -1));

    /** Each puts a term, {@code #}, where the analyzer may not expect it. */
    private static final List<String> TERM_FRAMES = List.of(
            ("(SELECT #);(SELECT max(#));(SELECT max(id) FROM range(2) WHERE id = #);EXISTS (SELECT # FROM range(2))"
                            + ";# IN (SELECT #);(#, #) IN (SELECT 1, 2);(SELECT # FROM range(2) GROUP BY 1 ORDER BY # LIMIT 1)"
                            + ";(SELECT count(*) FROM range(#));(SELECT * FROM VALUES (#));max(#);count(DISTINCT #)"
                            + ";first(#) OVER (ORDER BY #);sum(1) OVER (PARTITION BY #);count(*) FILTER (WHERE # IS NULL)"
                            + ";explode(array(#));inline(array(struct(#)));transform(array(1), x -> #)[0];grouping(#)"
                            + ";struct(#);array(#);map(#, #);#.*;#[#];#.a;CAST(# AS STRING);CAST(# AS VOID);- #;# + #"
                            + ";# = #;coalesce(#, NULL);CASE # WHEN # THEN # END;IF(rand() < 2, #, NULL);# BETWEEN # AND #"
                            + ";try_cast(# AS DECIMAL(38, 38));to_json(struct(#));# AS a;#, #;hash(#);typeof(#)")
                    .split(";", -1));

    /** The same for a whole statement. */
    private static final List<String> QUERY_FRAMES = List.of(
            ("SELECT DISTINCT * FROM (#) ORDER BY ALL;(#) UNION (#);(#) EXCEPT ALL (#);SELECT (#);SELECT EXISTS (#)"
                            + ";SELECT * FROM range(2), LATERAL (#);SELECT * FROM (#) a NATURAL FULL JOIN (#) b"
                            + ";WITH c AS (#) SELECT count(*) FROM c, c d;EXPLAIN EXTENDED #;EXPLAIN COST #;DESCRIBE #"
                            + ";CREATE OR REPLACE TABLE made AS #;CREATE OR REPLACE VIEW named AS #"
                            + ";SELECT *, count(*) FROM (#) GROUP BY ALL;SELECT struct(*) FROM (#) LIMIT 1")
                    .split(";", -1));

    private final Random random;
    private final List<String> statements = new ArrayList<>();

    Mutations(List<List<String>> scripts, Random random) {
        this.random = random;
        scripts.forEach(statements::addAll);
    }

    /** A variant of a statement, with parts of its neighbours, whose names mean something, or of any other. */
    String of(String statement, List<String> neighbours) {
        if (random.nextInt(12) == 0) {
            return withCharacters(random.nextInt(6) == 0 ? "" : statement);
        }
        List<String> tokens = tokens(statement);
        do {
            List<String> donor =
                    tokens(random.nextInt(4) == 0 ? statement : pick(random.nextBoolean() ? neighbours : statements));
            if (!tokens.isEmpty() && !donor.isEmpty()) {
                change(tokens, donor);
            }
        } while (random.nextInt(4) == 0);
        String text = String.join(" ", tokens);
        return random.nextInt(6) == 0 ? pick(QUERY_FRAMES).replace("#", text) : text;
    }

    private void change(List<String> tokens, List<String> donor) {
        int at = random.nextInt(tokens.size());
        int from = random.nextInt(donor.size());
        switch (random.nextInt(22)) {
            case 0 ->
                tokens.subList(at, Math.min(tokens.size(), at + 1 + random.nextInt(3)))
                        .clear();
            case 1 -> Collections.swap(tokens, at, random.nextInt(tokens.size()));
            case 2 -> tokens.addAll(at, donor.subList(from, Math.min(donor.size(), from + 1 + random.nextInt(5))));
            case 3, 4 -> {
                int same = donor.indexOf(tokens.get(at));
                tokens.subList(at, tokens.size()).clear();
                tokens.addAll(donor.subList(same < 0 ? from : same, donor.size()));
            }
            case 5, 6, 7 -> replaceTerm(tokens, List.of(pick(VALUES)));
            case 8, 9 -> {
                int start = term(donor);
                replaceTerm(tokens, donor.subList(start, end(donor, start)));
            }
            case 10 -> tokens.set(term(tokens), donor.get(term(donor)));
            case 11 -> tokens.set(at, donor.get(from));
            default -> {
                int start = term(tokens);
                List<String> term = tokens.subList(start, end(tokens, start));
                String framed = pick(TERM_FRAMES).replace("#", String.join(" ", term));
                term.clear();
                tokens.addAll(start, tokens(framed));
            }
        }
    }

    private void replaceTerm(List<String> tokens, List<String> replacement) {
        int start = term(tokens);
        tokens.subList(start, end(tokens, start)).clear();
        tokens.addAll(start, replacement);
    }

    /** Where a literal, a name, a call or a bracket begins. The corpus writes keywords in upper case. */
    private int term(List<String> tokens) {
        int at = 0;
        for (int tries = 0; tries < 20; tries++) {
            at = random.nextInt(tokens.size());
            char first = tokens.get(at).charAt(0);
            if (Character.isLowerCase(first) || Character.isDigit(first) || first == '\'' || first == '(') {
                break;
            }
        }
        return at;
    }

    private static int end(List<String> tokens, int start) {
        int at = start + 1 < tokens.size() && tokens.get(start + 1).equals("(") ? start + 1 : start;
        int depth = tokens.get(start).equals("(") && at > start ? 1 : 0;
        do {
            depth += tokens.get(at).equals("(") ? 1 : tokens.get(at).equals(")") ? -1 : 0;
            at++;
        } while (depth > 0 && at < tokens.size());
        return at;
    }

    private String withCharacters(String statement) {
        StringBuilder text = new StringBuilder(statement);
        for (int count = 1 + random.nextInt(statement.isEmpty() ? 30 : 3); count > 0; count--) {
            int at = random.nextInt(text.length() + 1);
            char character = random.nextInt(8) == 0
                    ? (char) random.nextInt(Character.MAX_VALUE + 1)
                    : CHARACTERS.charAt(random.nextInt(CHARACTERS.length()));
            text.replace(at, at + random.nextInt(2), String.valueOf(character));
        }
        return text.toString();
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static List<String> tokens(String statement) {
        return new ArrayList<>(
                TOKEN.matcher(statement).results().map(MatchResult::group).toList());
    }
}
