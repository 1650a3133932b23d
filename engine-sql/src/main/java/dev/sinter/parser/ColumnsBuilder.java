package dev.sinter.parser;

import dev.sinter.SinterException;
import dev.sinter.catalog.ColumnNotes;
import dev.sinter.catalog.TableDefinition;
import dev.sinter.coercion.Widening;
import dev.sinter.command.DefinitionText;
import dev.sinter.parser.grammar.SinterParser;
import dev.sinter.parser.grammar.SinterParser.ColumnDefinitionContext;
import dev.sinter.parser.grammar.SinterParser.ColumnNamesContext;
import dev.sinter.parser.grammar.SinterParser.ColumnOptionContext;
import dev.sinter.parser.grammar.SinterParser.ConstraintContext;
import dev.sinter.parser.grammar.SinterParser.ConstraintTraitContext;
import dev.sinter.parser.grammar.SinterParser.ExpressionContext;
import dev.sinter.parser.grammar.SinterParser.TableElementContext;
import dev.sinter.parser.grammar.SinterParser.TableElementsContext;
import dev.sinter.parser.grammar.SinterParser.TypeContext;
import dev.sinter.text.Names;
import dev.sinter.types.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Builds the columns that one statement declares, and gathers their comments, defaults and constraints. */
final class ColumnsBuilder {
    private final SqlText text;
    private final QueryBuilder queries;
    private final Map<List<String>, String> comments = new HashMap<>();
    private final Map<String, String> defaults = new HashMap<>();
    private final List<TableDefinition.Constraint> constraints = new ArrayList<>();

    ColumnsBuilder(SqlText text, QueryBuilder queries) {
        this.text = text;
        this.queries = queries;
    }

    ColumnNotes notes() {
        return new ColumnNotes(comments, defaults);
    }

    List<TableDefinition.Constraint> constraints() {
        return constraints;
    }

    /** The columns of a list. Its constraints may also name those of {@code later}. */
    List<Field> columns(TableElementsContext elements, List<Field> later) {
        List<Field> fields = new ArrayList<>();
        for (TableElementContext element : elements.tableElement()) {
            if (element.columnDefinition() != null) {
                fields.add(column(element.columnDefinition()));
            }
        }
        fields.addAll(later);
        for (TableElementContext element : elements.tableElement()) {
            if (element.constraint() != null) {
                for (String column : Identifiers.columns(element.constraint().own)) {
                    if (Widening.indexOf(fields, column) < 0) {
                        throw new SinterException("42703", "The table has no column " + Names.quote(column))
                                .at(text.origin(element));
                    }
                }
                constraints.add(constraint(element.constraint(), null));
            }
        }
        return fields;
    }

    Field column(ColumnDefinitionContext column) {
        String name = Identifiers.name(column);
        if (column.type() == null) {
            throw text.syntaxError(column, "Syntax error: the column " + Names.quote(name) + " needs a type");
        }
        return column(List.of(name), column.type(), column.columnOption());
    }

    Field column(List<String> path, TypeContext type, List<ColumnOptionContext> options) {
        String name = path.get(path.size() - 1);
        boolean nullable = true;
        Set<Integer> seen = new HashSet<>();
        for (ColumnOptionContext option : options) {
            if (option.constraint() != null) {
                constraints.add(constraint(option.constraint(), name));
            } else if (!seen.add(option.NULL() != null ? SinterParser.NULL : option.start.getType())) {
                throw new SinterException("42710", option.start.getText() + " is given twice for " + Names.quote(path))
                        .at(text.origin(option));
            } else if (option.COMMENT() != null) {
                comments.put(ColumnNotes.key(path), StringLiterals.read(option.STRING()));
            } else if (option.DEFAULT() != null) {
                if (path.size() > 1) {
                    throw text.unsupported(option, "DEFAULT on the field of a struct");
                }
                defaults.put(Names.key(name), sql(option.expression(), "DEFAULT"));
            } else {
                nullable = option.NOT() == null;
            }
        }
        TypeBuilder.addComments(type, path, comments);
        return new TypeBuilder(text).column(name, type, nullable);
    }

    /** The names of a view's columns. */
    List<String> viewColumns(TableElementsContext elements) {
        List<String> names = new ArrayList<>();
        for (TableElementContext element : elements.tableElement()) {
            ColumnDefinitionContext column = element.columnDefinition();
            if (column == null
                    || column.type() != null
                    || column.columnOption().stream().anyMatch(option -> option.COMMENT() == null)) {
                throw text.syntaxError(element, "Syntax error: a view's columns take their types from its query");
            }
            names.add(Identifiers.name(column));
            for (ColumnOptionContext option : column.columnOption()) {
                comments.put(List.of(Identifiers.lowerCase(column)), StringLiterals.read(option.STRING()));
            }
        }
        return names;
    }

    /** The text of an expression that a definition keeps. */
    String sql(ExpressionContext expression, String clause) {
        if (text.hasMarkers(expression)) {
            throw text.unsupported(expression, "parameters in " + clause);
        }
        queries.expressions().optional(expression);
        return text.between(expression.start, expression.stop);
    }

    /** A foreign key cannot be enforced. */
    TableDefinition.Constraint constraint(ConstraintContext constraint, @Nullable String column) {
        boolean enforced = false;
        StringBuilder traits = new StringBuilder();
        for (ConstraintTraitContext trait : constraint.constraintTrait()) {
            if (trait.ENFORCED() != null || trait.DISABLE() != null) {
                enforced = trait.start.getType() == SinterParser.ENFORCED;
            }
            traits.append(trait.NOT() != null ? " NOT " : " ")
                    .append(trait.stop.getText().toUpperCase(Locale.ROOT));
        }
        String kind = constraint.CHECK() != null
                ? "CHECK"
                : constraint.PRIMARY() != null ? "PRIMARY KEY" : constraint.UNIQUE() != null ? "UNIQUE" : "FOREIGN KEY";
        if (enforced && constraint.REFERENCES() != null) {
            throw text.unsupported(constraint, "an enforced " + kind + " constraint; declare it NOT ENFORCED");
        }
        String name = constraint.label == null ? null : Identifiers.name(constraint.label);
        return new TableDefinition.Constraint(name, kind + " " + operands(constraint, column) + traits);
    }

    private String operands(ConstraintContext constraint, @Nullable String column) {
        if (constraint.CHECK() != null) {
            return "(" + sql(constraint.expression(), "CHECK") + ")";
        }
        if ((column == null) == (constraint.own == null)) {
            throw text.syntaxError(
                    constraint, "Syntax error: a table's key lists its columns, and a column's does not");
        }
        String own = DefinitionText.names(column != null ? List.of(column) : Identifiers.columns(constraint.own));
        if (constraint.REFERENCES() == null) {
            return own;
        }
        List<ColumnNamesContext> lists = constraint.columnNames();
        String table = Identifiers.parts(constraint.qualifiedName()).stream()
                .map(DefinitionText::name)
                .collect(Collectors.joining("."));
        return own + " REFERENCES " + table
                + (lists.size() > (column == null ? 1 : 0)
                        ? " " + DefinitionText.names(Identifiers.columns(lists.get(lists.size() - 1)))
                        : "");
    }
}
