package dev.sinter.parser;

import dev.sinter.SinterException;
import dev.sinter.command.Command;
import dev.sinter.context.DeepStack;
import dev.sinter.context.SessionKeys;
import dev.sinter.expression.Expression;
import dev.sinter.parser.grammar.SinterParser;
import dev.sinter.tree.Origin;
import dev.sinter.types.DataType;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Parses SQL text. Bad text is refused with SQLSTATE 42601, its place, and what was expected there. */
public final class SqlParser {
    private SqlParser() {}

    /** One statement, whose timestamp literals are read in the given zone. */
    public static Command statement(String sql, ZoneId zone) {
        return parse(
                sql,
                SinterParser::singleStatement,
                (text, tree) -> new StatementBuilder(text, zone).statement(tree.statement()));
    }

    /** An expression, which may carry an alias. Its timestamp literals take the zone of the session that analyzes it. */
    public static Expression expression(String sql) {
        return expression(new SqlText(sql));
    }

    /** As {@link #expression(String)}, with each {@code ${key}} replaced. */
    public static Expression expression(String sql, SessionKeys keys) {
        return sql.contains(Substitution.OPENING) && keys.substitutes()
                ? expression(new SqlText(new Substitution(sql, false, keys), false))
                : expression(sql);
    }

    private static Expression expression(SqlText written) {
        return parse(
                written,
                SinterParser::singleExpression,
                (text, tree) -> new QueryBuilder(text, null).selectItem(tree.selectItem()));
    }

    /** A type, such as {@code decimal(15,2)}. */
    public static DataType type(String sql) {
        return parse(sql, SinterParser::singleType, (text, tree) -> new TypeBuilder(text).type(tree.type()));
    }

    /** The target of a cast, where char(n) and varchar(n) are string. */
    public static DataType castTarget(String sql) {
        return parse(sql, SinterParser::singleType, (text, tree) -> new TypeBuilder(text).castTarget(tree.type()));
    }

    /** A struct type whose fields may have the constraints of a table's columns. */
    static DataType columns(String struct) {
        return parse(
                struct,
                SinterParser::singleType,
                (text, tree) -> new TypeBuilder(text, true).columns((SinterParser.StructTypeContext) tree.type()));
    }

    /** The parts of a dotted name, without their backticks. */
    public static List<String> tableName(String sql) {
        return parse(sql, SinterParser::singleName, (text, tree) -> Identifiers.names(tree.word()));
    }

    /** The statements of a script, without their semicolons and the comments around them. It refuses nothing. */
    public static List<String> splitScript(String script) {
        List<String> statements = new ArrayList<>();
        for (Origin place : locateStatements(script)) {
            statements.add(script.substring(place.start(), place.end()));
        }
        return statements;
    }

    /** Where each statement of {@link #splitScript} lies in the script. */
    public static List<Origin> locateStatements(String script) {
        List<Tokens.Token> tokens = Tokens.of(script);
        List<Origin> statements = new ArrayList<>();
        int first = 0;
        while (first < tokens.size()) {
            int end = ScriptStatements.end(script, tokens, first);
            if (end > first) {
                statements.add(new Origin(
                        script, tokens.get(first).start(), tokens.get(end - 1).end()));
            }
            first = end + 1;
        }
        return statements;
    }

    private static <C, R> R parse(String sql, Function<SinterParser, C> rule, BiFunction<SqlText, C, R> builder) {
        return parse(new SqlText(sql), rule, builder);
    }

    private static <C, R> R parse(SqlText text, Function<SinterParser, C> rule, BiFunction<SqlText, C, R> builder) {
        try {
            ParseTrees.checkTokens(text);
            return DeepStack.callIf(text.isLong(), () -> builder.apply(text, ParseTrees.of(text, rule)));
        } catch (StackOverflowError e) {
            throw SinterException.from(e);
        }
    }
}
