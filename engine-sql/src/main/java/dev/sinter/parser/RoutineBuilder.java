package dev.sinter.parser;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.Select;
import dev.sinter.catalog.Routine;
import dev.sinter.command.Command;
import dev.sinter.command.CreateFunction;
import dev.sinter.command.NewEntry;
import dev.sinter.command.TableName;
import dev.sinter.expression.Expression;
import dev.sinter.expression.ScalarSubquery;
import dev.sinter.parser.grammar.SinterParser;
import dev.sinter.parser.grammar.SinterParser.CharacteristicsContext;
import dev.sinter.parser.grammar.SinterParser.CreateContext;
import dev.sinter.parser.grammar.SinterParser.FunctionDefinitionContext;
import dev.sinter.parser.grammar.SinterParser.FunctionSlotContext;
import dev.sinter.parser.grammar.SinterParser.FunctionSlotOptionContext;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.rule.NodeKinds;
import dev.sinter.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds CREATE FUNCTION. */
final class RoutineBuilder {
    /** The words of a characteristic, with * for any one, and the kind of which a function may have only one. */
    private record Phrase(String words, String kind, boolean supported) {}

    private static final List<Phrase> PHRASES = List.of(
            new Phrase("COMMENT *", "COMMENT", true),
            new Phrase("DETERMINISTIC", "DETERMINISTIC", true),
            new Phrase("NOT DETERMINISTIC", "DETERMINISTIC", true),
            new Phrase("CONTAINS SQL", "data access", true),
            new Phrase("READS SQL DATA", "data access", true),
            new Phrase("MODIFIES SQL DATA", "data access", false),
            new Phrase("NO SQL", "data access", false),
            new Phrase("LANGUAGE SQL", "LANGUAGE", true),
            new Phrase("LANGUAGE *", "LANGUAGE", false),
            new Phrase("CALLED ON NULL INPUT", "ON NULL INPUT", true),
            new Phrase("RETURNS NULL ON NULL INPUT", "ON NULL INPUT", false),
            new Phrase("SQL SECURITY DEFINER", "SQL SECURITY", true),
            new Phrase("SQL SECURITY INVOKER", "SQL SECURITY", false),
            new Phrase("SPECIFIC *", "SPECIFIC", false),
            new Phrase("DEFAULT COLLATION *", "DEFAULT COLLATION", false));

    private final SqlText text;
    private final QueryBuilder queries;

    RoutineBuilder(SqlText text, QueryBuilder queries) {
        this.text = text;
        this.queries = queries;
    }

    Command create(CreateContext context, FunctionDefinitionContext function) {
        if (function.characteristics() == null) {
            throw text.unsupported(context, "CREATE FUNCTION with a class; register the function from Java");
        }
        Routine.Characteristics characteristics = characteristics(function.characteristics());
        if (function.RETURN() == null && function.AS() == null) {
            throw text.syntaxError(context, "Syntax error: a function needs RETURN and an expression or a query");
        }
        if (function.RETURN() == null) {
            throw text.unsupported(context, "CREATE FUNCTION with AS; write the body in SQL, after RETURN");
        }
        NewEntry target = target(context, function);
        List<Routine.Slot> results = new ArrayList<>();
        if (function.type() != null) {
            results.add(new Routine.Slot("value", new TypeBuilder(text).type(function.type()), null, null));
        }
        for (FunctionSlotContext column : function.columns) {
            results.add(slot(column, false));
        }
        ParserRuleContext body = function.query() != null ? function.query() : function.expression();
        return new CreateFunction(
                target,
                new Routine.Signature(
                        parameters(function.parameters), function.TABLE() != null, results, results.isEmpty()),
                characteristics,
                body(function),
                text.between(body.start, body.stop));
    }

    private NewEntry target(CreateContext context, FunctionDefinitionContext function) {
        boolean temporary = context.TEMPORARY() != null;
        boolean replace = context.REPLACE() != null;
        if (context.GLOBAL() != null) {
            throw text.syntaxError(context, "Syntax error: only a view can be GLOBAL TEMPORARY");
        }
        if (function.ifNotExists() != null && (replace || temporary)) {
            throw new SinterException("42000", "IF NOT EXISTS goes with neither OR REPLACE nor TEMPORARY")
                    .at(text.origin(function.ifNotExists()));
        }
        return new NewEntry(
                new TableName(Identifiers.parts(function.qualifiedName()), text.origin(function.qualifiedName())),
                temporary,
                replace
                        ? NewEntry.IfTaken.REPLACE
                        : function.ifNotExists() != null ? NewEntry.IfTaken.SKIP : NewEntry.IfTaken.FAIL);
    }

    private LogicalPlan body(FunctionDefinitionContext function) {
        if (function.TABLE() == null) {
            Expression value = function.query() == null
                    ? queries.expressions().expression(function.expression())
                    : new ScalarSubquery(queries.query(function.query())).at(text.origin(function.query()));
            return new Select(List.of(value), LocalRelation.oneRow());
        }
        if (function.query() == null) {
            throw text.syntaxError(function.expression(), "The body of a table function must be a query");
        }
        return queries.query(function.query());
    }

    private List<Routine.Slot> parameters(List<FunctionSlotContext> written) {
        List<Routine.Slot> parameters = new ArrayList<>();
        boolean optional = false;
        for (FunctionSlotContext each : written) {
            Routine.Slot parameter = slot(each, true);
            if (optional && parameter.defaultValue() == null) {
                throw text.syntaxError(
                        each, Names.quote(parameter.name()) + " needs a default, since a parameter before it has one");
            }
            optional = parameter.defaultValue() != null;
            parameters.add(parameter);
        }
        return parameters;
    }

    private Routine.Slot slot(FunctionSlotContext slot, boolean isParameter) {
        Routine.Default value = null;
        String comment = null;
        for (FunctionSlotOptionContext option : slot.functionSlotOption()) {
            if (option.NOT() != null) {
                throw text.syntaxError(option, "A function's parameters and columns cannot be NOT NULL");
            }
            if (option.COMMENT() != null ? comment != null : value != null) {
                throw text.syntaxError(option, "Syntax error: " + option.start.getText() + " is given twice");
            }
            if (option.COMMENT() != null) {
                comment = StringLiterals.read(option.stop);
                continue;
            }
            value = new Routine.Default(
                    queries.expressions().expression(option.expression()),
                    text.between(option.expression().start, option.stop));
            if (!isParameter || value.value().has(NodeKinds.SUBQUERY)) {
                throw text.syntaxError(
                        option, isParameter ? "A default cannot hold a subquery" : "Only a parameter has a default");
            }
        }
        return new Routine.Slot(Identifiers.name(slot.word()), new TypeBuilder(text).type(slot.type()), value, comment);
    }

    private Routine.Characteristics characteristics(CharacteristicsContext context) {
        int first = context.start.getTokenIndex();
        List<Token> rest = text.tokens().subList(first, first + context.getChildCount());
        Map<String, List<Token>> given = new HashMap<>();
        while (!rest.isEmpty()) {
            Phrase phrase = phraseAt(rest);
            List<Token> words = rest.subList(0, phrase.words().split(" ", -1).length);
            Token last = words.get(words.size() - 1);
            if (!phrase.supported()) {
                throw SinterException.unsupported("a function with " + text.between(words.get(0), last))
                        .at(text.origin(words.get(0), last));
            }
            if (given.put(phrase.kind(), words) != null) {
                throw new SinterException("42614", "The function's " + phrase.kind() + " is declared twice")
                        .at(text.origin(words.get(0), last));
            }
            rest = rest.subList(words.size(), rest.size());
        }
        List<Token> comment = given.get("COMMENT");
        if (comment != null && comment.get(1).getType() != SinterParser.STRING) {
            throw text.syntaxError(context, "Syntax error: COMMENT takes a string");
        }
        return new Routine.Characteristics(
                comment == null ? null : StringLiterals.read(comment.get(1)),
                beginsWith(given.get("DETERMINISTIC"), "DETERMINISTIC"),
                beginsWith(given.get("data access"), "READS"));
    }

    private static @Nullable Boolean beginsWith(@Nullable List<Token> words, String first) {
        return words == null ? null : words.get(0).getText().equalsIgnoreCase(first);
    }

    private Phrase phraseAt(List<Token> tokens) {
        for (Phrase phrase : PHRASES) {
            String[] words = phrase.words().split(" ", -1);
            boolean matches = words.length <= tokens.size();
            for (int i = 0; matches && i < words.length; i++) {
                matches = words[i].equals("*")
                        || words[i].equalsIgnoreCase(tokens.get(i).getText());
            }
            if (matches) {
                return phrase;
            }
        }
        Token found = tokens.get(0);
        throw new SinterException(
                        "42601",
                        "Syntax error at '" + found.getText() + "': expected RETURN, COMMENT, LANGUAGE SQL,"
                                + " [NOT] DETERMINISTIC, CONTAINS SQL or READS SQL DATA")
                .named("PARSE_SYNTAX_ERROR")
                .at(text.origin(found, found));
    }
}
