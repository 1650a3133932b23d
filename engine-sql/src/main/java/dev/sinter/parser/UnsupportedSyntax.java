package dev.sinter.parser;

import dev.sinter.parser.grammar.SinterParser;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/**
 * Names the parts of Spark's language that the grammar lacks, so that they are not reported as mistakes. It is asked only
 * after a syntax error, and matches patterns against the tokens, written in upper case with one space after each. A string
 * is written {@code '}, a quoted name {@code `}, and {@code #} stands before the token at which the parser stopped.
 */
final class UnsupportedSyntax {
    /** A feature's name, in which {@code $1} is the pattern's first group. */
    private record Phrase(String feature, String pattern) {}

    private static final int TOKENS_OF_A_BEGINNING = 10;
    private static final int TOKENS_BEFORE = 60;
    private static final int TOKENS_AFTER = 8;

    private static final String NAME = "[^ ]+ (?:\\. [^ ]+ )*";

    private static final String ALTERATIONS =
            "ARCHIVE|BRANCH|COLLATION|COMPACT|CONCATENATE|CREATE|EXCHANGE|FEATURE|FIELD"
                    + "|CASCADE|CLUSTERED|FILEFORMAT|RESTRICT|SORTED|OWNER|REPLACE|SKEWED|TAGS?|TOUCH|UNARCHIVE|WRITE";

    /** How the statements begin of which no form is supported. */
    private static final List<Phrase> STATEMENTS = List.of(
            new Phrase(
                    "SQL scripting, with BEGIN ... END",
                    "(?:[^ ]+ : )?BEGIN (?!TRANSACTION |TRAN |WORK |ISOLATION |READ )"),
            new Phrase("SQL scripting, with $1", "(OPEN|FETCH|CLOSE) "),
            new Phrase(
                    "SQL scripting, with DECLARE ... $1",
                    "DECLARE [^ ]+ (?:[A-Z]*SENSITIVE )?(CURSOR|HANDLER|CONDITION) FOR "),
            new Phrase("$1 statements", "(CALL|DFS|(?:EXPORT|IMPORT) TABLE|(?:UN)?LOCK) "),
            new Phrase("$1, since there is no cluster to hold resources", "((?:ADD|LIST) (?:JAR|FILE|ARCHIVE)S?) "),
            new Phrase("roles and privileges ($1)", "(GRANT|REVOKE|(?:CREATE|DROP) ROLE) "),
            new Phrase("Delta Lake's $1", "(FSCK|GENERATE|CONVERT TO DELTA|COPY INTO) "),
            new Phrase(
                    "declarative pipelines ($1)",
                    "(?:CREATE (?:OR [A-Z]+ )?|DROP )(?:TEMP(?:ORARY)? )?(MATERIALIZED VIEW|STREAMING TABLE|FLOW) "),
            new Phrase("$1 $2", "(CREATE|DROP|ALTER) (?:OR REPLACE )?(?:TEMP(?:ORARY)? )?(INDEX|MACRO|PROCEDURE) "),
            new Phrase("REFRESH of a path without quotes", "REFRESH (?!TABLE |FUNCTION |' |<EOF> )"));

    /** What stands around the place at which the parser stops in a statement that is otherwise supported. */
    private static final List<Phrase> CLAUSES = List.of(
            new Phrase("reading a table's CHANGES", "CHANGES #?FROM #?(?:SYSTEM_)?(?:VERSION|TIMESTAMP|TIME) "),
            new Phrase("streaming (WATERMARK)", "WATERMARK .*#.*DELAY OF |#WATERMARK |WATERMARK #"),
            new Phrase("ASOF JOIN", "#(?:ASOF|MATCH_CONDITION) |ASOF JOIN .*#|MATCH_CONDITION (?:\\( .*)?#"),
            new Phrase("NEAREST BY in a join", "(?:#(?:APPROX|EXACT) |(?:APPROX|EXACT) #)NEAREST "),
            new Phrase("BIN BY", "(?:#BIN |BIN #)BY \\( "),
            new Phrase("JSON_TABLE", "JSON_TABLE \\( .*#"),
            new Phrase("TRANSFORM with a script", "SELECT TRANSFORM \\( .*(?:#USING '|ROW #FORMAT|#RECORDWRITER)"),
            new Phrase("$1 with a script", "(?:^|#| )(MAP|REDUCE) (?!\\(|<).*(?:USING '|ROW FORMAT )"),
            new Phrase(
                    "a table as a function's argument",
                    "(?:\\(|,|= ?>) TABLE (?:#\\( |#[A-Z_`]|[^ ]+ #(?:\\.|WITH|PARTITION|DISTRIBUTE) )"),
            new Phrase("$1 with a script", "FROM .*#(MAP|REDUCE) [A-Z_`]"),
            new Phrase("collations", "DEFAULT COLLATION #[A-Z]|#COLLATE |(?:#DEFAULT |DEFAULT #)COLLATION "),
            new Phrase("geometry", "GEO(?:METRY|GRAPHY) (?:\\( #|#\\( )"),
            new Phrase("several SELECTs after one FROM", "(?:^|\\( )FROM .*SELECT .*#SELECT "),
            new Phrase("a set operation BY NAME", "(?:UNION|EXCEPT|INTERSECT) (?:ALL |DISTINCT )?#BY NAME "),
            new Phrase("metric views", "(?:#WITH |WITH #)METRICS "),
            new Phrase("CREATE TABLE with CLONE", "#(?:SHALLOW |DEEP )?CLONE "),
            new Phrase(
                    "options of a table that is written",
                    "(?:INTO|OVERWRITE|UPDATE|DELETE FROM) (?:TABLE )?" + NAME + "(?:#WITH \\(|WITH #\\()"),
            new Phrase("WITH SCHEMA EVOLUTION", "INSERT #WITH SCHEMA EVOLUTION "),
            new Phrase(
                    "INSERT with REPLACE $1",
                    "INSERT INTO .*(?:#REPLACE |REPLACE #|#AS [^ ]+ (?:BY NAME )?REPLACE )(ON|USING) "),
            new Phrase(
                    "$1 in a column's definition",
                    "(?:CREATE|REPLACE|ALTER) .*#(AUTO_INCREMENT|GENERATED|IDENTITY|MASK) "),
            new Phrase("ALTER with $1", "ALTER .*#((?:[^ ]+ )?(?:" + ALTERATIONS + ")) "),
            new Phrase("COMMENT ON TABLE with a list of columns", "^COMMENT ON TABLE .*#COLUMNS? \\( "),
            new Phrase("a view that is PARTITIONED ON", "PARTITIONED #ON \\( "),
            new Phrase("SHOW with AS JSON", "^SHOW .*#AS JSON "),
            new Phrase("ALTER $1", "^ALTER #([A-Z]+) "),
            new Phrase(
                    "an expression as an option's value",
                    "(?:OPTIONS|TBLPROPERTIES) \\( .*(?:#(?:\\+|-|\\*|/|\\|\\|)|= #[A-Z_]+ \\() "),
            new Phrase("this form of $1", "^(?:EXPLAIN )?(SHOW|DESC|DESCRIBE) (?!FUNCTION )(?:[^ ]+ ){0,2}#"));

    private UnsupportedSyntax() {}

    /** The feature that a syntax error at this token stems from, or null if the text is simply wrong. */
    static @Nullable String featureAt(List<Token> tokens, int index) {
        String beginning = spell(tokens, 0, TOKENS_OF_A_BEGINNING, -1)
                .replaceFirst("^EXPLAIN (?:EXTENDED |FORMATTED |COST |CODEGEN |ANALYZE )?", "");
        String feature = firstIn(beginning, STATEMENTS, "^");
        return feature != null
                ? feature
                : firstIn(spell(tokens, index - TOKENS_BEFORE, index + TOKENS_AFTER, index), CLAUSES, "");
    }

    private static @Nullable String firstIn(String words, List<Phrase> phrases, String anchor) {
        for (Phrase phrase : phrases) {
            Matcher found = Pattern.compile(anchor + phrase.pattern()).matcher(words);
            if (found.find()) {
                String feature = phrase.feature();
                for (int group = 1; group <= found.groupCount(); group++) {
                    feature = feature.replace("$" + group, found.group(group));
                }
                return feature;
            }
        }
        return null;
    }

    private static String spell(List<Token> tokens, int from, int to, int marked) {
        StringJoiner words = new StringJoiner(" ", "", " ");
        for (int i = Math.max(0, from); i < Math.min(to, tokens.size()); i++) {
            Token token = tokens.get(i);
            String word = switch (token.getType()) {
                case Token.EOF -> "<EOF>";
                case SinterParser.STRING -> "'";
                case SinterParser.QUOTED_IDENTIFIER -> "`";
                // No pattern needs more of a long word, and matching it would take long.
                default -> token.getText().length() > 40 ? "`" : token.getText().toUpperCase(Locale.ROOT);
            };
            words.add(i == marked ? "#" + word : word);
        }
        return words.toString();
    }
}
