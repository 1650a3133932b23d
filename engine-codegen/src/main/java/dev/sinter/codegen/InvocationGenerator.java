package dev.sinter.codegen;

import dev.sinter.SinterException;
import dev.sinter.context.UserCode;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.Invocation;
import dev.sinter.expression.Literal;
import dev.sinter.tree.Origin;
import dev.sinter.types.Layout;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Emits the call of a scalar method, by the convention that {@link Implementation} describes. */
final class InvocationGenerator {
    private final CodegenContext context;
    private final ExpressionGenerator expressions;

    InvocationGenerator(CodegenContext context, ExpressionGenerator expressions) {
        this.context = context;
        this.expressions = expressions;
    }

    /** Whether one can tell if an expression was evaluated, so that it must wait for the NULL checks before it. */
    static boolean isObservable(Expression expression) {
        return expression.canFail() || !expression.deterministic();
    }

    Variable generate(Invocation call) {
        Implementation implementation = call.implementation();
        List<Expression> arguments = call.passedArguments();
        List<String> source = new ArrayList<>();
        List<String> unchecked = new ArrayList<>();
        String variadic = implementation.isVariadic() ? variadicHolders(call) : "";
        Variable result = null;
        int depth = 0;
        int variadicCount = 0;
        for (int i = 0; i < arguments.size(); i++) {
            Expression argument = arguments.get(i);
            if (!unchecked.isEmpty() && isObservable(argument)) {
                result = checkNulls(call, result, unchecked);
                depth++;
            }
            Implementation.Passing passing = implementation.passing(call.children(), i);
            if (passing == Implementation.Passing.VARIADIC) {
                fill(variadic + "[" + variadicCount++ + "]", expressions.value(argument));
            } else if (passing == Implementation.Passing.HOLDER) {
                String holder = holder("argument");
                Variable value = expressions.value(argument);
                pollIfLong(implementation, argument, value);
                fill(holder, value);
                source.add(holder);
            } else {
                Variable value = i == arguments.size() - 1 ? lastArgument(call, argument) : expressions.value(argument);
                pollIfLong(implementation, argument, value);
                if (value.nullable()) {
                    unchecked.add("!" + value.isNull());
                }
                // An int that is passed for a long is widened here, as the call would, in case there is no call.
                boolean widened = value.layout() == Layout.INT
                        && implementation.parameters().get(source.size()) == long.class;
                source.addAll(widened ? List.of("(long) " + value.value()) : value.parts());
            }
        }
        if (!unchecked.isEmpty()) {
            result = checkNulls(call, result, unchecked);
            depth++;
        }
        if (implementation.isVariadic()) {
            source.add(variadic);
        }
        addPrepared(implementation, source);
        Variable value = invoke(call, source);
        if (result == null) {
            return value;
        }
        context.assign(result, value);
        context.lines("}\n".repeat(depth));
        return result;
    }

    /** Opens a block that runs only if no argument so far is NULL, and returns the result, which is NULL until then. */
    private Variable checkNulls(Invocation call, @Nullable Variable declared, List<String> unchecked) {
        Variable result =
                declared != null ? declared : context.declare(call.type().layout(), true);
        context.line("if (" + String.join(" && ", unchecked) + ") {");
        unchecked.clear();
        return result;
    }

    private Variable lastArgument(Invocation call, Expression argument) {
        Layout layout = argument.type().layout();
        if (call.implementation().inlinesLiteral()
                && argument instanceof Literal literal
                && !literal.isNull()
                && (layout == Layout.INT || layout == Layout.LONG)) {
            return Variable.of(layout, literal.value().low + (layout == Layout.LONG ? "L" : ""));
        }
        return expressions.value(argument);
    }

    private String variadicHolders(Invocation call) {
        int fixed = 0;
        while (fixed < call.children().size()
                && call.implementation().passing(call.children(), fixed) != Implementation.Passing.VARIADIC) {
            fixed++;
        }
        String create = context.type(Value.class) + ".row(" + (call.children().size() - fixed) + ")";
        return context.field(Value[].class, "arguments", create);
    }

    private void addPrepared(Implementation implementation, List<String> source) {
        int parameter = implementation.argumentParameters();
        for (Object constant : implementation.prepared()) {
            Class<?> type = implementation.parameters().get(parameter++);
            String value = type.isPrimitive()
                    ? context.referenceAs(constant.getClass(), worker -> constant) + "." + type + "Value()"
                    : context.referenceAs(type, worker -> constant);
            source.add(context.field(type, "prepared", value));
        }
    }

    private Variable invoke(Invocation call, List<String> source) {
        Implementation implementation = call.implementation();
        Layout layout = call.type().layout();
        UserCode code = implementation.userCode();
        if (code == null && !implementation.source().isEmpty() && !implementation.failsToNull()) {
            return context.copy(Variable.of(layout, inline(implementation, source)), "value");
        }
        String holder = implementation.takesHolder() ? resultHolder() : "";
        if (implementation.takesHolder()) {
            source.add(holder);
        }
        if (implementation.returnsNull()) {
            context.line(holder + ".isNull = false;");
        }
        String invocation = context.type(implementation.method().getDeclaringClass()) + "."
                + implementation.method().getName() + "(" + String.join(", ", source) + ")";
        if (implementation.failsToNull()) {
            return attempted(implementation, layout, invocation, holder);
        }
        Origin origin = implementation.canFail() ? call.origin() : null;
        Variable value;
        if (code != null) {
            String body = implementation.source().isEmpty() ? invocation : inline(implementation, source);
            value = callUserCode(call, code, body, holder);
        } else if (implementation.resultInHolder()) {
            placed(invocation + ";", origin);
            value = context.copy(Variable.inHolder(layout, holder), "value");
        } else if (origin == null) {
            value = context.copy(Variable.of(layout, invocation), "value");
        } else {
            value = context.declare(layout, false);
            placed(value.value() + " = " + invocation + ";", origin);
        }
        return implementation.returnsNull()
                ? value.withNull(context.local(boolean.class, "valueIsNull", holder + ".isNull"))
                : value;
    }

    private Variable attempted(Implementation implementation, Layout layout, String invocation, String holder) {
        Variable value = implementation.resultInHolder() ? null : context.declare(layout, false);
        String failed = context.local(boolean.class, "failed", "false");
        context.code("""
                try {
                  $statement;
                } catch ($exception failure) {
                  if (!failure.isDataError()) throw failure;
                  $failed = true;
                }
                """)
                .with("statement", value == null ? invocation : value.value() + " = " + invocation)
                .with("exception", context.type(SinterException.class))
                .with("failed", failed)
                .emit();
        if (implementation.returnsNull()) {
            context.line(failed + " |= " + holder + ".isNull;");
        }
        return (value == null ? context.copy(Variable.inHolder(layout, holder), "value") : value).withNull(failed);
    }

    /** The name of the field holds the token, which makes the source, and so the class, particular to the code. */
    private Variable callUserCode(Invocation call, UserCode code, String body, String holder) {
        Layout layout = call.type().layout();
        Variable value = call.implementation().resultInHolder() ? null : context.declare(layout, false);
        Origin origin = call.origin();
        context.code("""
                try {
                  $statement;
                } catch (Throwable failure) {
                  throw $code.failure(failure).at($origin);
                }
                """)
                .with("statement", value == null ? body : value.value() + " = " + body)
                .with("code", context.reference(UserCode.class, "userCode" + code.token(), worker -> code))
                .with("origin", context.referenceAs(Origin.class, worker -> origin))
                .emit();
        return value == null ? context.copy(Variable.inHolder(layout, holder), "value") : value;
    }

    private String inline(Implementation implementation, List<String> arguments) {
        Template body = context.code(implementation.source());
        if (implementation.source().contains("$owner")) {
            body.with("owner", context.type(implementation.method().getDeclaringClass()));
        }
        for (int i = 0; i < arguments.size(); i++) {
            body.with(Integer.toString(i), arguments.get(i));
        }
        return body.render();
    }

    /** The handler costs nothing until it runs, and gives the error its place in the SQL text. */
    private void placed(String statement, @Nullable Origin origin) {
        if (origin == null) {
            context.line(statement);
            return;
        }
        context.code("""
                try {
                  $statement
                } catch ($exception failure) {
                  throw failure.at($origin);
                }
                """)
                .with("statement", statement)
                .with("exception", context.type(SinterException.class))
                .with("origin", context.referenceAs(Origin.class, worker -> origin))
                .emit();
    }

    private String resultHolder() {
        return context.field(Value.class, "result", "new " + context.type(Value.class) + "(evaluation())");
    }

    /** A loop's stride goes by the rows before, so a long value among short ones has to poll for itself. */
    private void pollIfLong(Implementation implementation, Expression argument, Variable value) {
        if (value.layout() == Layout.BYTES
                && !(argument instanceof Literal)
                && implementation.source().isEmpty()) {
            context.line("pollIfLong(" + value.parts().get(2) + ");");
        }
    }

    private String holder(String hint) {
        return context.field(Value.class, hint, "new " + context.type(Value.class) + "()");
    }

    private void fill(String holder, Variable value) {
        String setter = switch (value.layout()) {
            case BOOLEAN -> "setBoolean";
            case INT, LONG -> "setLong";
            case FLOAT, DOUBLE -> "setDouble";
            case WIDE -> "setWide";
            case BYTES -> "setBytes";
            case NESTED -> "setNested";
        };
        VectorCode.unlessNull(
                context, value, holder + ".setNull();", holder + "." + setter + "(" + value.arguments() + ");");
    }
}
