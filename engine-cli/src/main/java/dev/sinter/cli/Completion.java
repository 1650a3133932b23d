package dev.sinter.cli;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.parser.SqlParser;
import dev.sinter.parser.Tokens;
import dev.sinter.result.TerminalText;
import dev.sinter.session.SessionState;
import dev.sinter.types.Field;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jline.reader.Candidate;
import org.jspecify.annotations.Nullable;

/** The tables, columns, functions and keywords that could finish one word, judged by the tokens around it. */
final class Completion {
    private static final Set<String> BEFORE_TABLE =
            Set.of("FROM", "JOIN", "TABLE", "INTO", "VIEW", "DESCRIBE", "COPY", "OVERWRITE");
    private static final Set<String> CLAUSES = Set.of("SELECT", "FROM", "WHERE", "BY", "HAVING", "VALUES", "WINDOW");

    private final SessionState session;
    private final TypedWord word;
    private final List<Tokens.Token> statement = new ArrayList<>();
    private final Map<String, Candidate> found = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** How many of the statement's tokens precede the word. */
    private int position;

    Completion(SessionState session, TypedWord word) {
        this.session = session;
        this.word = word;
        for (Tokens.Token token : Tokens.of(word.line())) {
            boolean before = token.end() <= word.start();
            if (token.kind() != Tokens.Kind.SEMICOLON) {
                statement.add(token);
                position += before ? 1 : 0;
            } else if (before) {
                statement.clear();
                position = 0;
            } else {
                break;
            }
        }
    }

    Collection<Candidate> candidates() {
        if (!word.inCode()) {
            return List.of();
        }
        if (text(position - 1).equals(".")) {
            addMembers(name(position - 2));
        } else if (position == 0) {
            addKeywords();
        } else if (wantsTable()) {
            addTables();
            if (found.isEmpty()) {
                addKeywords();
            }
        } else if (followsOperand() && !word.opensQuote()) {
            addKeywords();
        } else {
            addColumns();
            addTables();
            addFunctions();
            addKeywords();
        }
        return found.values();
    }

    private boolean wantsTable() {
        String previous = text(position - 1);
        if (BEFORE_TABLE.contains(previous) || (position == 1 && previous.equals("DESC"))) {
            return true;
        }
        int clause = position - 1;
        while (clause > 0 && !CLAUSES.contains(text(clause)) && !text(clause).equals("(")) {
            clause--;
        }
        return previous.equals(",") && text(clause).equals("FROM");
    }

    private boolean followsOperand() {
        return switch (statement.get(position - 1).kind()) {
            case LITERAL, QUOTED_NAME -> true;
            case WORD -> !Tokens.keywords().contains(text(position - 1));
            default ->
                text(position - 1).equals(")")
                        || (text(position - 1).equals("*") && text(position - 2).equals("SELECT"));
        };
    }

    /** What may follow a dot: the columns of a table or of its alias, a struct's fields, or the schema's tables. */
    private void addMembers(String owner) {
        CatalogEntry table = table(owner);
        for (int i = 1; i < statement.size(); i++) {
            CatalogEntry aliased = name(i).equalsIgnoreCase(owner)
                    ? table(name(i - (text(i - 1).equals("AS") ? 2 : 1)))
                    : null;
            table = aliased != null ? aliased : table;
        }
        if (table != null) {
            addFields(table.schema().fields());
        } else if (owner.equalsIgnoreCase(Catalog.DEFAULT_SCHEMA)) {
            addTables();
        } else {
            for (CatalogEntry entry : tablesInScope()) {
                addStructFields(owner, entry.schema().fields());
            }
            if (found.isEmpty()) {
                // The alias may be one that has yet to be typed.
                addColumns();
            }
        }
    }

    private void addStructFields(String owner, List<Field> fields) {
        for (Field field : fields) {
            if (field.type() instanceof StructType struct) {
                if (field.name().equalsIgnoreCase(owner)) {
                    addFields(struct.fieldList());
                }
                addStructFields(owner, struct.fieldList());
            }
        }
    }

    private void addColumns() {
        for (CatalogEntry entry : tablesInScope()) {
            addFields(entry.schema().fields());
        }
    }

    /** Those that the statement names, or all while it names none. */
    private List<CatalogEntry> tablesInScope() {
        List<CatalogEntry> named = new ArrayList<>();
        for (int i = 0; i < statement.size(); i++) {
            CatalogEntry entry = statement.get(i).start() == word.start() ? null : table(name(i));
            if (entry != null) {
                named.add(entry);
            }
        }
        return named.isEmpty() ? session.catalog().entries() : named;
    }

    private void addFields(List<Field> fields) {
        for (Field field : fields) {
            addName(field.name(), "columns");
        }
    }

    private void addTables() {
        for (CatalogEntry entry : session.catalog().entries()) {
            addName(entry.name(), "tables");
        }
    }

    private void addName(String name, String group) {
        // The editor would draw a control character in a name that it inserts.
        if (TerminalText.escape(name).equals(name) && add(name, group, true) && isReserved(name)) {
            word.quote(name);
        }
    }

    /** Whether a keyword would be misread where a column is meant, as {@code from} and {@code null} are. */
    private static boolean isReserved(String name) {
        if (!Tokens.keywords().contains(name.toUpperCase(Locale.ROOT))) {
            return false;
        }
        try {
            return !(SqlParser.expression(name) instanceof UnresolvedAttribute);
        } catch (SinterException e) {
            return true;
        }
    }

    private void addFunctions() {
        if (!word.word().isEmpty() && !word.opensQuote()) {
            FunctionRegistry functions = session.extensions().functions();
            for (String name : functions.names()) {
                if (TypedWord.isPlain(name)) {
                    add(name, "functions", false);
                }
            }
        }
    }

    private void addKeywords() {
        String typed = word.word();
        if (!typed.isEmpty() && !word.opensQuote()) {
            boolean lower = typed.equals(typed.toLowerCase(Locale.ROOT));
            for (String keyword : Tokens.keywords()) {
                add(lower ? keyword.toLowerCase(Locale.ROOT) : keyword, "keywords", true);
            }
        }
    }

    private boolean add(String text, String group, boolean endsWord) {
        return text.regionMatches(true, 0, word.word(), 0, word.word().length())
                && found.putIfAbsent(text, new Candidate(text, text, group, null, null, null, endsWord)) == null;
    }

    private @Nullable CatalogEntry table(String name) {
        return session.catalog().find(List.of(name));
    }

    /** A token in upper case, or the empty string outside the statement. */
    private String text(int index) {
        return index < 0 ? "" : statement.get(index).in(word.line()).toUpperCase(Locale.ROOT);
    }

    private String name(int index) {
        if (index < 0) {
            return "";
        }
        String text = statement.get(index).in(word.line());
        return statement.get(index).kind() == Tokens.Kind.QUOTED_NAME
                ? text.substring(1, text.length() - 1).replace("``", "`")
                : text;
    }
}
