package dev.sinter.parser;

import dev.sinter.analysis.unresolved.UnresolvedArithmetic;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.expression.Arithmetic;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.parser.grammar.SinterParser;
import dev.sinter.parser.grammar.SinterParser.OperandContext;
import dev.sinter.parser.grammar.SinterParser.OperatorContext;
import dev.sinter.parser.grammar.SinterParser.ValueContext;
import java.util.List;
import org.antlr.v4.runtime.Token;

/** Turns a flat list of operands and operators into a tree. All operators associate to the left. */
final class BinaryOperators {
    private final SqlText text;
    private final List<OperandContext> written;
    private final List<OperatorContext> operators;
    private final List<Expression> operands;
    private int position;

    BinaryOperators(SqlText text, ValueContext context, List<Expression> operands) {
        this.text = text;
        this.written = context.operand();
        this.operators = context.operator();
        this.operands = operands;
    }

    Expression build() {
        return takeTighterThan(0);
    }

    private Expression takeTighterThan(int precedence) {
        Token first = written.get(position).start;
        Expression left = operands.get(position);
        while (position < operators.size() && precedence(operators.get(position)) > precedence) {
            OperatorContext operator = operators.get(position++);
            Expression right = takeTighterThan(precedence(operator));
            left = apply(operator, left, right).at(text.origin(first, written.get(position).stop));
        }
        return left;
    }

    private String symbol(OperatorContext operator) {
        if (operator.getChildCount() > 1) {
            return text.between(operator.start, operator.stop);
        }
        return operator.start.getType() == SinterParser.DIV ? "div" : operator.start.getText();
    }

    private int precedence(OperatorContext operator) {
        return switch (symbol(operator)) {
            case "*", "/", "%", "div" -> 7;
            case "+", "-", "||" -> 6;
            case "<<", ">>", ">>>" -> 5;
            case "&" -> 4;
            case "^" -> 3;
            case "|" -> 2;
            default -> 1;
        };
    }

    private Expression apply(OperatorContext operator, Expression left, Expression right) {
        String symbol = symbol(operator);
        return switch (symbol) {
            case "*" -> new UnresolvedArithmetic(Arithmetic.Operator.MULTIPLY, left, right);
            case "/" -> new UnresolvedArithmetic(Arithmetic.Operator.DIVIDE, left, right);
            case "%" -> new UnresolvedArithmetic(Arithmetic.Operator.REMAINDER, left, right);
            case "div" -> new UnresolvedArithmetic(Arithmetic.Operator.INTEGRAL_DIVIDE, left, right);
            case "+" -> new UnresolvedArithmetic(Arithmetic.Operator.ADD, left, right);
            case "-" -> new UnresolvedArithmetic(Arithmetic.Operator.SUBTRACT, left, right);
            case "||" -> new UnresolvedFunction("concat", List.of(left, right));
            case "<<" -> new UnresolvedFunction("shiftleft", List.of(left, right));
            case ">>" -> new UnresolvedFunction("shiftright", List.of(left, right));
            case ">>>" -> new UnresolvedFunction("shiftrightunsigned", List.of(left, right));
            case "&", "^", "|" -> new UnresolvedFunction(symbol, List.of(left, right));
            case "=", "==" -> Comparison.equal(left, right);
            case "<=>" -> Comparison.nullSafeEqual(left, right);
            case "<>", "!=" -> new Comparison(Comparison.Operator.NOT_EQUAL, left, right);
            case "<" -> new Comparison(Comparison.Operator.LESS, left, right);
            case "<=", "!>" -> new Comparison(Comparison.Operator.LESS_OR_EQUAL, left, right);
            case ">" -> new Comparison(Comparison.Operator.GREATER, left, right);
            case ">=", "!<" -> new Comparison(Comparison.Operator.GREATER_OR_EQUAL, left, right);
            default -> throw text.syntaxError(operator, "Syntax error: expected an expression after '>'");
        };
    }
}
