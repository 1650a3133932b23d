package dev.sinter.printer;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.interpreter.Interpreter;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Writes a call of a built-in function. Most are a name and arguments; these are the ones that Spark spells otherwise. */
final class CallSyntax {
    /** The calls that Spark rewrites to read an argument twice. */
    private static final Set<String> READ_TWICE = Set.of("between", "nullif", "nullifzero", "regexp_substr");

    private final ExpressionPrinter printer;

    CallSyntax(ExpressionPrinter printer) {
        this.printer = printer;
    }

    /** {@code node} is what the call was lowered to. */
    String sql(String name, List<Expression> arguments, Expression node) {
        String call = spelled(name, arguments, node);
        // Except in a branch, Spark computes such an argument ahead of the AND or OR that guards it.
        return READ_TWICE.contains(name)
                        && node.deterministic()
                        && arguments.stream().anyMatch(Expression::canFail)
                ? "CASE WHEN true THEN " + call + " END"
                : call;
    }

    private String spelled(String name, List<Expression> arguments, Expression node) {
        return switch (name) {
            case "+", "-", "*", "/", "%", "div", "&", "|", "^", "=", "==", "!=", "<>", "<=>", "<", "<=", ">", ">=" ->
                printer.infix(name, arguments);
            case "and", "or" -> printer.infix(name.toUpperCase(Locale.ROOT), arguments);
            case "not", "!" -> "(NOT " + printer.list(arguments) + ")";
            case "~" -> "(~ " + printer.list(arguments) + ")";
            // A sign takes a calendar interval too. In parentheses, its operand cannot become part of a literal.
            case "negative" -> "(- (" + printer.list(arguments) + "))";
            case "in" -> printer.in(arguments);
            case "between" ->
                "(" + printer.sql(arguments.get(0)) + " BETWEEN " + printer.sql(arguments.get(1)) + " AND "
                        + printer.sql(arguments.get(2)) + ")";
            case "like", "ilike" -> like(name, arguments);
            case "get_item" -> printer.sql(arguments.get(0)) + "[" + printer.sql(arguments.get(1)) + "]";
            case "try_cast" -> "TRY_CAST(" + printer.list(arguments) + " AS " + TypePrinter.print(node.type()) + ")";
            case "struct" -> InternalCalls.struct(node.type(), arguments, printer);
            // Its fields are named after its arguments, whose columns may be printed under other names.
            case "arrays_zip" -> "CAST(" + call(name, arguments) + " AS " + TypePrinter.print(node.type()) + ")";
            case "extract" -> call("date_part", arguments);
            case "trim", "ltrim", "rtrim" -> trim(name, arguments);
            case "timestampadd", "timestampdiff" -> withUnit(name, arguments);
            default -> call(name, arguments);
        };
    }

    private String call(String name, List<Expression> arguments) {
        return name + "(" + printer.list(arguments) + ")";
    }

    private String like(String name, List<Expression> arguments) {
        String escape = arguments.size() == 3 ? " ESCAPE " + LiteralPrinter.print(constant(arguments.get(2))) : "";
        return "(" + printer.sql(arguments.get(0)) + " " + name.toUpperCase(Locale.ROOT) + " "
                + printer.sql(arguments.get(1)) + escape + ")";
    }

    private String trim(String name, List<Expression> arguments) {
        if (arguments.size() == 1) {
            return call(name, arguments);
        }
        String side = name.equals("trim") ? "BOTH " : name.equals("ltrim") ? "LEADING " : "TRAILING ";
        return "TRIM(" + side + printer.sql(arguments.get(1)) + " FROM " + printer.sql(arguments.get(0)) + ")";
    }

    /** The unit is a bare word, which the function has found among those that it knows. */
    private String withUnit(String name, List<Expression> arguments) {
        String unit = constant(arguments.get(0)).value().string().toUpperCase(Locale.ROOT);
        return name + "(" + unit + ", " + printer.list(arguments.subList(1, arguments.size())) + ")";
    }

    private static Literal constant(Expression argument) {
        if (!argument.foldable()) {
            throw SinterException.unsupported("writing " + argument.sql() + " where SQL takes only a constant");
        }
        return Interpreter.fold(argument, new Cancellation());
    }
}
