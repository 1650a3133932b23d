package dev.sinter.parser;

import dev.sinter.SinterException;
import dev.sinter.command.Command;
import dev.sinter.expression.Expression;
import dev.sinter.parser.grammar.SinterParser;
import dev.sinter.tree.Origin;
import dev.sinter.types.DataType;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/** Parses SQL text. Bad text is refused with SQLSTATE 42601, its place, and what was expected there. */
public final class SqlParser {
    /** Deeper nesting would strain the stack, here and in every later phase. */
    private static final int MAX_PARENTHESES = 256;

    private static final int MAX_RULE_DEPTH = 10 * MAX_PARENTHESES;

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
        return parse(
                sql,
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
                (text, tree) -> new TypeBuilder(text).columns((SinterParser.StructTypeContext) tree.type()));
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
        SqlText text = new SqlText(script);
        List<Token> tokens = text.tokens();
        List<Origin> statements = new ArrayList<>();
        int first = 0;
        for (int i = 0; i < tokens.size(); i++) {
            int type = tokens.get(i).getType();
            if (type == SinterParser.SEMICOLON || type == Token.EOF) {
                if (i > first) {
                    statements.add(text.origin(tokens.get(first), tokens.get(i - 1)));
                }
                first = i + 1;
            }
        }
        return statements;
    }

    private static <C, R> R parse(String sql, Function<SinterParser, C> rule, BiFunction<SqlText, C, R> builder) {
        try {
            SqlText text = new SqlText(sql);
            checkTokens(text);
            return builder.apply(text, tree(text, rule));
        } catch (StackOverflowError e) {
            throw SinterException.from(e);
        }
    }

    /** SLL prediction is much the quicker, but may refuse valid text, so only full LL prediction has the last word. */
    private static <C> C tree(SqlText text, Function<SinterParser, C> rule) {
        try {
            return rule.apply(new BoundedParser(text, PredictionMode.SLL, new BailErrorStrategy()));
        } catch (ParseCancellationException e) {
            return rule.apply(new BoundedParser(text, PredictionMode.LL, new SyntaxErrors(text)));
        }
    }

    /** Prediction looks through runs of parentheses before any rule is entered, so they are counted beforehand. */
    private static void checkTokens(SqlText text) {
        int depth = 0;
        for (Token token : text.tokens()) {
            int type = token.getType();
            if (type == SinterParser.UNCLOSED_QUOTE || type == SinterParser.UNCLOSED_COMMENT) {
                String what = type == SinterParser.UNCLOSED_COMMENT ? "comment" : "quote";
                throw new SinterException("42601", "Syntax error: this " + what + " is never closed")
                        .at(text.origin(token, token));
            }
            depth += type == SinterParser.LEFT_PARENTHESIS ? 1 : type == SinterParser.RIGHT_PARENTHESIS ? -1 : 0;
            if (depth > MAX_PARENTHESES) {
                throw tooDeep(text, token);
            }
        }
    }

    private static SinterException tooDeep(SqlText text, Token token) {
        return new SinterException("54001", "The statement is nested too deeply").at(text.origin(token, token));
    }

    /** A parser that stops before it runs out of stack. */
    private static final class BoundedParser extends SinterParser {
        private final SqlText text;
        private int depth;

        BoundedParser(SqlText text, PredictionMode mode, BailErrorStrategy onError) {
            super(new CommonTokenStream(new ListTokenSource(text.tokens())));
            this.text = text;
            removeErrorListeners();
            setErrorHandler(onError);
            getInterpreter().setPredictionMode(mode);
        }

        @Override
        public void enterRule(ParserRuleContext context, int state, int ruleIndex) {
            if (++depth > MAX_RULE_DEPTH) {
                throw tooDeep(text, getCurrentToken());
            }
            super.enterRule(context, state, ruleIndex);
        }

        @Override
        public void exitRule() {
            depth--;
            super.exitRule();
        }
    }
}
