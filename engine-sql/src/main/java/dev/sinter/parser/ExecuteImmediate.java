package dev.sinter.parser;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.command.Command;
import dev.sinter.command.Environment;
import dev.sinter.command.Query;
import dev.sinter.command.SetVariables;
import dev.sinter.command.SingleRow;
import dev.sinter.command.VariableName;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.parser.grammar.SinterParser.ExecuteImmediateContext;
import dev.sinter.parser.grammar.SinterParser.SelectItemContext;
import dev.sinter.text.Names;
import dev.sinter.types.AtomicType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What an EXECUTE IMMEDIATE stands for now: another statement, the values of its parameters, and the variables that take
 * its row. That statement's text is a value, so no {@code ${key}} in it is replaced.
 */
record ExecuteImmediate(ParsedStatement statement, ParameterValues arguments, List<VariableName> into) {
    private static final int MAX_DEPTH = 32;

    /** The statement is no EXECUTE IMMEDIATE itself. */
    static ExecuteImmediate of(
            SqlText text, ExecuteImmediateContext context, int depth, Environment session, Cancellation cancellation) {
        if (depth >= MAX_DEPTH) {
            throw new SinterException("54001", "EXECUTE IMMEDIATE is nested more than " + MAX_DEPTH + " deep")
                    .at(text.origin(context));
        }
        QueryBuilder queries = new QueryBuilder(text, session.settings().timeZone());
        Expression written = queries.expressions().expression(context.expression());
        Literal sql = SingleRow.constant(written, "The text of EXECUTE IMMEDIATE", session, cancellation);
        if (sql.type() != AtomicType.STRING || sql.isNull()) {
            throw new SinterException(
                            sql.isNull() ? "22004" : "42K09",
                            "EXECUTE IMMEDIATE takes a string, not "
                                    + (sql.isNull() ? "NULL" : sql.type().sql()))
                    .at(text.origin(context.expression()));
        }
        ParsedStatement statement = ParsedStatement.verbatim(
                sql.value().string(), session.settings().doubleQuotedIdentifiers());
        List<Literal> positional = new ArrayList<>();
        Map<String, Literal> named = new HashMap<>();
        boolean byName = !statement.parameterNames().isEmpty();
        for (SelectItemContext item : context.selectItem()) {
            Expression given = queries.selectItem(item);
            Literal value = SingleRow.constant(given, "A value after USING", session, cancellation);
            if (!byName) {
                positional.add(value);
            } else if (named.put(nameOf(given, item, text), value) != null) {
                throw new SinterException("42701", "USING gives " + Names.quote(nameOf(given, item, text)) + " twice")
                        .named("DUPLICATE_ASSIGNMENTS")
                        .at(text.origin(item));
            }
        }
        // As in Spark, values may be left over.
        ParameterValues arguments = new ParameterValues(
                positional.subList(0, Math.min(positional.size(), statement.parameterCount())), named);
        ExecuteImmediate inner = statement.innermost(arguments, depth + 1, session, cancellation);
        if (context.INTO() == null) {
            return inner;
        }
        if (inner.kind() != ParsedStatement.Kind.QUERY) {
            throw new SinterException("07501", "EXECUTE IMMEDIATE with INTO takes only a query")
                    .at(text.origin(context));
        }
        return new ExecuteImmediate(
                inner.statement, inner.arguments, VariableBuilder.names(text, context.variableName()));
    }

    private static String nameOf(Expression given, SelectItemContext item, SqlText text) {
        if (given instanceof Alias alias) {
            return alias.name();
        }
        if (given instanceof UnresolvedAttribute variable) {
            return variable.name();
        }
        throw new SinterException(
                        "07001", "The statement's parameters have names, so this value needs one: add AS name")
                .at(text.origin(item));
    }

    ParsedStatement.Kind kind() {
        return into.isEmpty() ? statement.kind() : ParsedStatement.Kind.SETTING;
    }

    boolean returnsRows() {
        return into.isEmpty() && statement.returnsRows();
    }

    Command bind(Environment session, Cancellation cancellation) {
        Command command = statement.bind(arguments, session, cancellation);
        return into.isEmpty() ? command : new SetVariables(into, ((Query) command).plan());
    }
}
