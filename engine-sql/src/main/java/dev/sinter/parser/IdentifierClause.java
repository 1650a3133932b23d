package dev.sinter.parser;

import dev.sinter.SinterException;
import dev.sinter.command.Environment;
import dev.sinter.command.SingleRow;
import dev.sinter.context.Cancellation;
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
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/**
 * {@code IDENTIFIER(text)}, from its token {@code first} through {@code last}. The parser sees it as quoted names, one token
 * each, so whatever the text holds it can be nothing but a name.
 */
record IdentifierClause(int first, int last, SelectItemContext argument) {
    static List<IdentifierClause> findAll(SqlText text) {
        List<IdentifierClause> clauses = new ArrayList<>();
        List<Token> tokens = text.tokens();
        if (text.namesKey()) {
            return clauses;
        }
        int next = 0;
        while (next + 4 < tokens.size()) {
            int last = beginsAt(tokens, next) ? closing(tokens, next + 1) : -1;
            SelectItemContext argument = last < 0 ? null : argument(text, next + 2, last);
            if (argument != null) {
                clauses.add(new IdentifierClause(next, last, argument));
                next = last;
            }
            next++;
        }
        return clauses;
    }

    private static boolean beginsAt(List<Token> tokens, int index) {
        return tokens.get(index).getType() == SinterParser.IDENTIFIER
                && tokens.get(index + 1).getType() == SinterParser.LEFT_PARENTHESIS
                && tokens.get(index).getText().equalsIgnoreCase("IDENTIFIER")
                && (index < 2 || tokens.get(index - 2).getType() != SinterParser.EXTRACT);
    }

    /** Null if the parentheses hold the columns of a table that is called identifier. */
    private static @Nullable SelectItemContext argument(SqlText text, int from, int to) {
        SqlText part = inside(text, from, to);
        Token start = part.tokens().get(0);
        boolean isText = start.getType() == SinterParser.STRING || SqlText.mayBeginMarker(start);
        if (!isText && ParseTrees.failure(part, SinterParser::singleExpression) != null) {
            return null;
        }
        SelectItemContext argument =
                ParseTrees.of(part, SinterParser::singleExpression).selectItem();
        if (argument.getChildCount() > 1 && isText) {
            throw text.syntaxError(argument, "Syntax error: the text of IDENTIFIER takes no alias");
        }
        return argument.getChildCount() > 1 ? null : argument;
    }

    private static SqlText inside(SqlText text, int from, int to) {
        List<Token> tokens = new ArrayList<>(text.tokens().subList(from, to));
        tokens.add(SqlText.token(
                Token.EOF, "", text.tokens().get(to), text.tokens().get(to)));
        return text.withTokens(tokens);
    }

    /** In {@code INSERT INTO identifier (a)} and {@code AS identifier (a)}, the word is a column unless it is a variable. */
    boolean isTableWithColumn(SqlText text, Environment session) {
        List<Token> tokens = text.tokens();
        Token word = tokens.get(first + 2);
        if (last != first + 3 || first == 0 || word.getType() == SinterParser.STRING || SqlText.mayBeginMarker(word)) {
            return false;
        }
        boolean takesColumns = switch (tokens.get(first - 1).getType()) {
            case SinterParser.INTO,
                    SinterParser.OVERWRITE,
                    SinterParser.AS,
                    SinterParser.WITH,
                    SinterParser.RIGHT_PARENTHESIS -> true;
            case SinterParser.TABLE -> tokens.get(0).getType() == SinterParser.INSERT;
            default -> false;
        };
        return takesColumns && session.catalog().variables().find(List.of(Identifiers.name(word))) == null;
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
                tokens.add(SqlText.token(SinterParser.QUOTED_IDENTIFIER, Names.quote(part), first, last));
                tokens.add(SqlText.token(Scanner.typeOfSymbol("."), ".", first, last));
            }
            tokens.remove(tokens.size() - 1);
            next = clause.last + 1;
        }
        tokens.addAll(written.subList(next, written.size()));
        return text.withTokens(tokens);
    }

    /** The parts of the name that the argument spells. */
    List<String> name(SqlText text, Environment session, Cancellation cancellation) {
        Origin place = text.origin(argument);
        SqlText inside = inside(text, first + 2, last);
        List<IdentifierClause> nested = findAll(inside);
        SqlText named = replaceAll(inside, nested, clause -> clause.name(inside, session, cancellation));
        Expression written = new QueryBuilder(named, session.settings().timeZone())
                .selectItem(
                        nested.isEmpty()
                                ? argument
                                : ParseTrees.of(named, SinterParser::singleExpression)
                                        .selectItem());
        Literal name = SingleRow.constant(written, "The argument of IDENTIFIER", session, cancellation);
        if (name.isNull() || name.type() != AtomicType.STRING) {
            String given = name.isNull() ? "NULL" : name.type().sql();
            throw new SinterException("42601", "IDENTIFIER takes a string, not " + given)
                    .named("NOT_A_CONSTANT_STRING.WRONG_TYPE")
                    .at(place);
        }
        try {
            return SqlParser.tableName(name.sql());
        } catch (SinterException e) {
            throw new SinterException("42601", "IDENTIFIER takes a name, which " + name + " is not", e)
                    .named("PARSE_SYNTAX_ERROR")
                    .at(place);
        }
    }
}
