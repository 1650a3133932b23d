package dev.sinter.connect.translate;

import dev.sinter.Column;
import dev.sinter.Functions;
import dev.sinter.Internals;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.connect.proto.CallFunction;
import dev.sinter.connect.proto.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.parser.SqlParser;
import dev.sinter.types.AtomicType;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Calls by name, whose arguments come in the order that SQL has them in. */
final class NamedCalls {
    /** How many arguments a call has if the last says what SQL writes as IGNORE NULLS. */
    private static final Map<String, Integer> WITH_NULLS_FLAG = Map.of("lag", 4, "lead", 4, "nth_value", 3);

    private final Expressions expressions;

    NamedCalls(Expressions expressions) {
        this.expressions = expressions;
    }

    /** {@code over} puts a call over its window, if it has one. */
    Column translate(Expression.UnresolvedFunction call, UnaryOperator<Column> over) {
        List<Column> arguments = expressions.translate(call.getArgumentsList());
        if (call.getIsUserDefinedFunction()) {
            return over.apply(qualified(call.getFunctionName(), arguments, call.getIsDistinct()));
        }
        String name = call.getFunctionName().toLowerCase(Locale.ROOT);
        // Clients before Spark 4 do not say whether a function is internal.
        boolean mayBeInternal = (call.getIsInternal() || !call.hasIsInternal()) && !call.getIsDistinct();
        Column internal = mayBeInternal ? new InternalFunctions(expressions, name, arguments, over).column() : null;
        return internal != null ? internal : over.apply(call(name, arguments, call.getIsDistinct()));
    }

    Column translate(CallFunction call) {
        return qualified(call.getFunctionName(), expressions.translate(call.getArgumentsList()), false);
    }

    private static Column qualified(String written, List<Column> arguments, boolean distinct) {
        List<String> parts = SqlParser.tableName(written);
        String last = parts.get(parts.size() - 1);
        if (parts.size() > 1 && FunctionRegistry.isBuiltIn(parts.subList(0, parts.size() - 1), last)) {
            Column call = call(last.toLowerCase(Locale.ROOT), arguments, distinct);
            return Internals.operand(call) instanceof UnresolvedFunction named
                    ? Internals.column(new UnresolvedFunction(
                            named.name(), named.arguments(), named.distinct(), null, named.ignoreNulls()))
                    : call;
        }
        return call(String.join(".", parts).toLowerCase(Locale.ROOT), arguments, distinct);
    }

    private static Column call(String name, List<Column> arguments, boolean distinct) {
        int last = arguments.size() - 1;
        if (WITH_NULLS_FLAG.getOrDefault(name, -1) == arguments.size()
                && Internals.operand(arguments.get(last)) instanceof Literal flag
                && flag.type() == AtomicType.BOOLEAN) {
            return withModifiers(
                    name, arguments.subList(0, last), distinct, flag.value().isTrue());
        }
        if (distinct) {
            return withModifiers(name, arguments, true, false);
        }
        Column operation = OperatorCalls.apply(name, arguments);
        return operation != null ? operation : Functions.callFunction(name, arguments.toArray(Column[]::new));
    }

    private static Column withModifiers(String name, List<Column> arguments, boolean distinct, boolean ignoresNulls) {
        return Internals.column(new UnresolvedFunction(
                        name, arguments.stream().map(Internals::operand).toList(), distinct, null, ignoresNulls)
                .byName());
    }
}
