package dev.sinter.parser;

import dev.sinter.parser.grammar.SinterParser;
import dev.sinter.parser.grammar.SinterParser.ColumnNamesContext;
import dev.sinter.parser.grammar.SinterParser.QualifiedNameContext;
import dev.sinter.parser.grammar.SinterParser.WordContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Reads names from the parse tree. */
final class Identifiers {
    private Identifiers() {}

    /** A one-token name as written, without its quotes. */
    static String name(ParserRuleContext context) {
        return name(context.start);
    }

    static String name(Token token) {
        String written = token.getText();
        if (token.getType() != SinterParser.QUOTED_IDENTIFIER) {
            return written;
        }
        String quote = written.substring(0, 1);
        return written.substring(1, written.length() - 1).replace(quote + quote, quote);
    }

    static String lowerCase(ParserRuleContext context) {
        return name(context).toLowerCase(Locale.ROOT);
    }

    static List<String> names(List<WordContext> words) {
        List<String> names = new ArrayList<>(words.size());
        for (WordContext word : words) {
            names.add(name(word));
        }
        return names;
    }

    static List<String> parts(QualifiedNameContext context) {
        List<String> parts = names(context.word());
        parts.add(0, name(context.name()));
        return parts;
    }

    /** The names in a list, which are none if it is absent. */
    static List<String> columns(@Nullable ColumnNamesContext context) {
        return context == null ? List.of() : names(context.word());
    }
}
