package dev.sinter.parser;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.UnresolvedFile;
import dev.sinter.command.DataSource;
import dev.sinter.parser.grammar.SinterParser.ColumnDefinitionContext;
import dev.sinter.parser.grammar.SinterParser.OptionContext;
import dev.sinter.parser.grammar.SinterParser.OptionListContext;
import dev.sinter.parser.grammar.SinterParser.QualifiedNameContext;
import dev.sinter.parser.grammar.SinterParser.TableClauseContext;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.text.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds the clauses that say where files are and how they are read. */
record OptionsBuilder(SqlText text) {
    LogicalPlan file(Token path, @Nullable OptionListContext options, ParserRuleContext place) {
        return new UnresolvedFile(null, StringLiterals.read(path), options(options)).at(text.origin(place));
    }

    /** Files that are named as {@code csv.`path`}, with options. */
    LogicalPlan file(QualifiedNameContext name, OptionListContext options) {
        List<String> parts = Identifiers.parts(name);
        if (!UnresolvedFile.isPath(parts)) {
            throw SinterException.unsupported("options in FROM for a table that is not named by its path")
                    .at(text.origin(options));
        }
        return new UnresolvedFile(Names.key(parts.get(0)), parts.get(1), options(options)).at(text.origin(name));
    }

    /** The options of a list, whose keys ignore case. */
    Map<String, String> options(@Nullable OptionListContext list) {
        Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (OptionContext option : list == null ? List.<OptionContext>of() : list.option()) {
            String key = option.key != null
                    ? StringLiterals.read(option.key)
                    : String.join(".", Identifiers.names(option.word()));
            put(options, key, StatementBuilder.plainText(option.setting), option);
        }
        return options;
    }

    DataSource source(List<TableClauseContext> clauses) {
        String format = null;
        Map<String, String> options = options(null);
        List<String> partitionColumns = new ArrayList<>();
        Set<Integer> seen = new HashSet<>();
        for (TableClauseContext clause : clauses) {
            if (!seen.add(clause.start.getType())) {
                throw text.syntaxError(clause, "Syntax error: " + clause.start.getText() + " is given twice");
            }
            if (clause.format != null) {
                format = Identifiers.lowerCase(clause.format);
            } else if (clause.location != null) {
                put(options, "path", StringLiterals.read(clause.location), clause);
            } else if (clause.optionList() != null) {
                options(clause.optionList()).forEach((key, value) -> put(options, key, value, clause));
            } else if (clause.columnDefinitions() != null) {
                for (ColumnDefinitionContext column : clause.columnDefinitions().columnDefinition()) {
                    partitionColumns.add(Identifiers.name(column));
                }
            }
        }
        return new DataSource(format, options, partitionColumns);
    }

    private void put(Map<String, String> options, String key, String value, ParserRuleContext place) {
        if (options.put(key, value) != null) {
            throw text.syntaxError(place, "The option " + Names.quote(key) + " is given twice");
        }
    }
}
