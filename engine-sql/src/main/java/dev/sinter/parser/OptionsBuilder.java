package dev.sinter.parser;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.UnresolvedFile;
import dev.sinter.parser.grammar.SinterParser.OptionContext;
import dev.sinter.parser.grammar.SinterParser.OptionListContext;
import dev.sinter.parser.grammar.SinterParser.PropertyKeyContext;
import dev.sinter.parser.grammar.SinterParser.QualifiedNameContext;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.text.Names;
import java.util.List;
import java.util.Map;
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
        if (list != null) {
            putAll(options, list);
        }
        return options;
    }

    private void putAll(Map<String, String> options, OptionListContext list) {
        for (OptionContext option : list.option()) {
            String key = option.key != null
                    ? StringLiterals.read(option.key)
                    : String.join(".", Identifiers.names(option.word()));
            put(options, key, StatementBuilder.plainText(option.setting), option);
        }
    }

    /** TBLPROPERTIES, whose keys keep their case. */
    Map<String, String> properties(OptionListContext list) {
        Map<String, String> properties = new TreeMap<>();
        putAll(properties, list);
        for (String key : List.of("location", "provider", "owner", "external")) {
            if (properties.containsKey(key)) {
                throw text.unsupported(list, "the reserved property " + Names.quote(key));
            }
        }
        return properties;
    }

    static String key(PropertyKeyContext key) {
        return key.STRING() != null ? StringLiterals.read(key.start) : String.join(".", Identifiers.names(key.word()));
    }

    private void put(Map<String, String> options, String key, String value, ParserRuleContext place) {
        if (options.put(key, value) != null) {
            throw text.syntaxError(place, "The option " + Names.quote(key) + " is given twice");
        }
    }
}
