package dev.sinter.cli;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.catalog.Catalog;
import dev.sinter.catalog.CatalogEntry;
import dev.sinter.catalog.Listing;
import dev.sinter.catalog.Routine;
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

/** The schemas, tables, columns, functions and keywords that could finish one word, judged by the tokens around it. */
final class Completion {
    private static final Set<String> BEFORE_TABLE =
            Set.of("FROM", "JOIN", "TABLE", "INTO", "VIEW", "DESCRIBE", "COPY", "OVERWRITE");
    private static final Set<String> BEFORE_SCHEMA = Set.of("SCHEMA", "DATABASE", "NAMESPACE");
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
            addMembers(nameEndingAt(position - 2));
        } else if (position == 0) {
            addKeywords();
        } else if (wantsSchema()) {
            addSchemas(null);
        } else if (wantsTable(position)) {
            addTables();
            addSchemas(session.catalog().currentSchema());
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

    private boolean wantsSchema() {
        String previous = text(position - 1);
        if (position == 3 && text(0).equals("SHOW") && Set.of("TABLES", "VIEWS").contains(text(1))) {
            return previous.equals("IN") || previous.equals("FROM");
        }
        return position == 1
                ? previous.equals("USE")
                : position == 2 && BEFORE_SCHEMA.contains(previous) && !CLAUSES.contains(text(0));
    }

    private boolean wantsTable(int start) {
        String previous = text(start - 1);
        if (BEFORE_TABLE.contains(previous) || (start == 1 && previous.equals("DESC"))) {
            return true;
        }
        int clause = start - 1;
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

    /** What may follow a dot: the columns of a table or of its alias, a struct's fields, or a schema's tables. */
    private void addMembers(List<String> qualifier) {
        Catalog catalog = session.catalog();
        String owner = qualifier.get(qualifier.size() - 1);
        CatalogEntry table = wantsTable(position - 2 * qualifier.size()) ? null : tableCalled(qualifier);
        if (table != null) {
            addFields(table.schema().fields());
        } else if (catalog.hasSchema(owner) || owner.equalsIgnoreCase(Catalog.GLOBAL_TEMP)) {
            addTables(catalog.entriesIn(owner));
        } else if (owner.equalsIgnoreCase(Catalog.NAME)) {
            addSchemas(Catalog.GLOBAL_TEMP);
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

    /** The statement's own meaning of a name comes first: an alias, or the last part of a table's name. */
    private @Nullable CatalogEntry tableCalled(List<String> name) {
        CatalogEntry table = session.catalog().find(name);
        for (int i = 1; name.size() == 1 && i < statement.size(); i++) {
            if (name(i).equalsIgnoreCase(name.get(0))) {
                String before = text(i - 1);
                CatalogEntry meant = tableEndingAt(before.equals(".") ? i : before.equals("AS") ? i - 2 : i - 1);
                table = meant != null ? meant : table;
            }
        }
        return table;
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
            CatalogEntry entry = statement.get(i).start() == word.start() ? null : tableEndingAt(i);
            if (entry != null) {
                named.add(entry);
            }
        }
        return named.isEmpty() ? unqualified() : named;
    }

    private void addFields(List<Field> fields) {
        for (Field field : fields) {
            addName(field.name(), "columns");
        }
    }

    private void addTables() {
        addTables(unqualified());
    }

    private void addTables(List<CatalogEntry> entries) {
        for (CatalogEntry entry : entries) {
            addName(entry.name(), "tables");
        }
    }

    /** What can be named without a schema. */
    private List<CatalogEntry> unqualified() {
        Catalog catalog = session.catalog();
        List<CatalogEntry> entries = new ArrayList<>(catalog.entriesIn(""));
        entries.addAll(catalog.entriesIn(catalog.currentSchema()));
        return entries;
    }

    /** A dot may follow a schema, so no space is added. */
    private void addSchemas(@Nullable String except) {
        List<String> names = new ArrayList<>(Listing.schemas(session.catalog()));
        if (!session.catalog().entriesIn(Catalog.GLOBAL_TEMP).isEmpty()) {
            names.add(Catalog.GLOBAL_TEMP);
        }
        for (String name : names) {
            if (!name.equals(except) && add(name, "schemas", false) && isReserved(name)) {
                word.quote(name);
            }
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
            for (String schema : List.of("", session.catalog().currentSchema())) {
                for (Routine routine : session.catalog().routines().in(schema)) {
                    if (TypedWord.isPlain(routine.id().name())) {
                        add(routine.id().name(), "functions", false);
                    }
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

    private @Nullable CatalogEntry tableEndingAt(int index) {
        return session.catalog().find(nameEndingAt(index));
    }

    /** The parts of a name, of which this token is the last. */
    private List<String> nameEndingAt(int index) {
        List<String> parts = new ArrayList<>(List.of(name(index)));
        for (int dot = index - 1; dot > 0 && text(dot).equals("."); dot -= 2) {
            parts.add(0, name(dot - 1));
        }
        return parts;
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
