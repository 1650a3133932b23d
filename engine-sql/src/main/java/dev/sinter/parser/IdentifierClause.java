package dev.sinter.parser;

import dev.sinter.SinterException;
import dev.sinter.command.Environment;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.parser.grammar.SinterParser;
import dev.sinter.parser.grammar.SinterParser.SelectItemContext;
import dev.sinter.text.Names;
import dev.sinter.tree.Origin;
import dev.sinter.types.AtomicType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;

/**
 * {@code IDENTIFIER(text)}, from its token {@code first} through {@code last}. The parser sees it as quoted names, one token
 * each, so whatever the text holds it can be nothing but a name.
 */
record IdentifierClause(int first, int last, SelectItemContext argument) {
    static List<IdentifierClause> findAll(SqlText text) {
        List<IdentifierClause> clauses = new ArrayList<>();
        List<Token> tokens = text.tokens();
        if (tokens.get(0).getType() == SinterParser.SET) {
            return clauses;
        }
        int next = 0;
        while (next + 4 < tokens.size()) {
            int last = beginsAt(tokens, next) ? closing(tokens, next + 1) : -1;
            if (last >= 0) {
                List<Token> inside = new ArrayList<>(tokens.subList(next + 2, last));
                inside.add(token(Token.EOF, "", tokens.get(last), tokens.get(last)));
                SelectItemContext argument = ParseTrees.of(text.withTokens(inside), SinterParser::singleExpression)
                        .selectItem();
                clauses.add(new IdentifierClause(next, last, argument));
            }
            next = Math.max(next, last) + 1;
        }
        return clauses;
    }

    /** A table may be called identifier, but its list of columns begins with no string, marker or call. */
    private static boolean beginsAt(List<Token> tokens, int index) {
        if (tokens.get(index).getType() != SinterParser.IDENTIFIER
                || tokens.get(index + 1).getType() != SinterParser.LEFT_PARENTHESIS
                || !tokens.get(index).getText().equalsIgnoreCase("IDENTIFIER")) {
            return false;
        }
        Token inside = tokens.get(index + 2);
        return SqlText.mayBeginMarker(inside)
                || inside.getType() == SinterParser.STRING
                || inside.getType() == SinterParser.NUMBER
                || inside.getType() == SinterParser.NULL
                || inside.getType() == SinterParser.CASE
                || tokens.get(index + 3).getType() == SinterParser.LEFT_PARENTHESIS;
    }

    private static int closing(List<Token> tokens, int opening) {
        int depth = 0;
        for (int i = opening; i < tokens.size(); i++) {
            int type = tokens.get(i).getType();
            depth += type == SinterParser.LEFT_PARENTHESIS ? 1 : type == SinterParser.RIGHT_PARENTHESIS ? -1 : 0;
            if (depth == 0) {
                return i;
            }
        }
        return -1;
    }

    /** The text with each clause's tokens replaced by those of a name. */
    static SqlText replaceAll(
            SqlText text, List<IdentifierClause> clauses, Function<IdentifierClause, List<String>> nameOf) {
        List<Token> written = text.tokens();
        List<Token> tokens = new ArrayList<>();
        int next = 0;
        for (IdentifierClause clause : clauses) {
            tokens.addAll(written.subList(next, clause.first));
            Token first = written.get(clause.first);
            Token last = written.get(clause.last);
            for (String part : nameOf.apply(clause)) {
                tokens.add(token(SinterParser.QUOTED_IDENTIFIER, Names.quote(part), first, last));
                tokens.add(token(Scanner.typeOfSymbol("."), ".", first, last));
            }
            tokens.remove(tokens.size() - 1);
            next = clause.last + 1;
        }
        tokens.addAll(written.subList(next, written.size()));
        return text.withTokens(tokens);
    }

    /** The parts of the name that the argument spells. */
    List<String> name(SqlText text, Environment session) {
        Origin place = text.origin(argument);
        Expression written = new QueryBuilder(text, session.settings().timeZone()).selectItem(argument);
        Literal name = session.analyzer().constant(written, "The argument of IDENTIFIER");
        if (name.isNull() || name.type() != AtomicType.STRING) {
            String given = name.isNull() ? "NULL" : name.type().sql();
            throw new SinterException("42601", "IDENTIFIER takes a string, not " + given).at(place);
        }
        try {
            return SqlParser.tableName(name.sql());
        } catch (SinterException e) {
            throw new SinterException("42601", "IDENTIFIER takes a name, which " + name + " is not", e).at(place);
        }
    }

    private static Token token(int type, String spelling, Token first, Token last) {
        CommonToken token = new CommonToken(type, spelling);
        token.setStartIndex(first.getStartIndex());
        token.setStopIndex(last.getStopIndex());
        return token;
    }
}
