package dev.sinter.parser;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Names the parts of Spark's language that the grammar lacks, so that they are not reported as mistakes. */
final class UnsupportedSyntax {
    private static final Set<String> STATEMENTS =
            words("ADD BEGIN CALL COMMIT" + " GRANT LIST MERGE REVOKE ROLLBACK START" + " UPDATE");
    private static final Set<String> OBJECTS = words("INDEX MATERIALIZED PROCEDURE");
    private static final Set<String> TABLE_CLAUSES = words("AUTO_INCREMENT GENERATED IDENTITY MASK");
    private static final Set<String> ALTERATIONS = words("ARCHIVE BRANCH COLLATION COMPACT CONCATENATE CREATE EXCHANGE"
            + " FIELD FILEFORMAT OWNER REPLACE SKEWED TAG TAGS TOUCH UNARCHIVE WRITE");

    private UnsupportedSyntax() {}

    /** The feature that a syntax error at this token stems from, or null if the text is simply wrong. */
    static @Nullable String featureAt(List<Token> tokens, int index) {
        String first = word(tokens, 0);
        String previous = word(tokens, index - 1);
        String found = word(tokens, index);
        String next = word(tokens, index + 1);
        boolean defines = first.equals("CREATE") || first.equals("DROP");
        boolean begins = index == 0 || (index <= 2 && first.equals("EXPLAIN"));
        boolean block = found.equals("BEGIN") && !next.matches(";?|TRANSACTION|TRAN|WORK");
        if ((begins && block)
                || (index == 0 && next.equals(":") && word(tokens, 2).equals("BEGIN"))) {
            return "SQL scripting, with BEGIN ... END";
        }
        if (first.equals("DECLARE") && previous.matches("CURSOR|HANDLER|CONDITION") && found.equals("FOR")) {
            return "SQL scripting, with DECLARE ... " + previous;
        }
        if (begins && STATEMENTS.contains(found)) {
            return found + " statements";
        }
        String verb = first.equals("EXPLAIN") ? word(tokens, 1) : first;
        boolean inspects = verb.equals("SHOW") || verb.equals("DESC") || verb.equals("DESCRIBE");
        if (inspects && index <= 3 && !previous.equals("FUNCTION")) {
            return "this form of " + verb;
        }
        if (verb.equals("ALTER") && (index == 1 || ALTERATIONS.contains(found) || ALTERATIONS.contains(next))) {
            return "ALTER with " + (ALTERATIONS.contains(next) ? found + " " + next : found);
        }
        if (first.equals("FROM") && found.equals("SELECT")) {
            return "several SELECTs after one FROM";
        }
        if (defines && index <= 4 && OBJECTS.contains(found)) {
            return first + " " + found;
        }
        if (index == 1 && first.equals("DROP") && found.equals("TEMPORARY") && OBJECTS.contains(next)) {
            return "DROP " + next;
        }
        if ((found.equals("USING") || found.equals("FORMAT")) && word(tokens, 1).equals("TRANSFORM")) {
            return "TRANSFORM with a script";
        }
        if (found.equals("ASOF") || found.equals("MATCH_CONDITION") || previous.equals("MATCH_CONDITION")) {
            return "ASOF JOIN";
        }
        if ((defines || first.equals("REPLACE") || first.equals("ALTER")) && TABLE_CLAUSES.contains(found)) {
            return found + " in " + first;
        }
        if (first.equals("INSERT") && previous.equals("REPLACE") && (found.equals("ON") || found.equals("USING"))) {
            return "INSERT with REPLACE " + found;
        }
        if (defines && (found.equals("CLONE") || next.equals("CLONE"))) {
            return "CREATE TABLE with CLONE";
        }
        return switch (found + " " + next) {
            case "BY NAME" -> "a set operation BY NAME";
            case "WITH SCHEMA" -> "WITH SCHEMA";
            default -> null;
        };
    }

    private static String word(List<Token> tokens, int index) {
        return index >= 0 && index < tokens.size() ? tokens.get(index).getText().toUpperCase(Locale.ROOT) : "";
    }

    private static Set<String> words(String text) {
        return Set.of(text.split(" ", -1));
    }
}
