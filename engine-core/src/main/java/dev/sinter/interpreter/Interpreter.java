package dev.sinter.interpreter;

import dev.sinter.SinterException;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Alias;
import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Coalesce;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.In;
import dev.sinter.expression.Invocation;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.Not;
import dev.sinter.expression.Or;
import dev.sinter.expression.lambda.Binder;
import dev.sinter.query.QueryContext;
import dev.sinter.types.Layout;
import dev.sinter.vector.EvaluationContext;
import dev.sinter.vector.LiteralSet;
import dev.sinter.vector.Ordering;
import dev.sinter.vector.Value;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Binds expressions to the columns of a row. */
public final class Interpreter {
    private final Map<Attribute, Integer> positions = new HashMap<>();

    private final Map<Attribute, Evaluator> variables = new HashMap<>();
    private final EvaluationContext evaluation;

    /** For expressions of Sinter's own making, which are quick. Only an interrupt stops them. */
    public Interpreter(List<Attribute> input) {
        this(input, new QueryEvaluationContext(new Cancellation()));
    }

    /** For a query's expressions, which stop with the query and count against its memory. */
    public Interpreter(List<Attribute> input, QueryContext context) {
        this(input, new QueryEvaluationContext(context));
    }

    public Interpreter(List<Attribute> input, EvaluationContext evaluation) {
        this.evaluation = evaluation;
        for (int i = 0; i < input.size(); i++) {
            positions.putIfAbsent(input.get(i), i);
        }
    }

    /** The value of an expression that reads no column. */
    public static Literal fold(Expression constant) {
        return fold(constant, new Cancellation());
    }

    /** As {@link #fold(Expression)}, for one that a user wrote, which may take any time. */
    public static Literal fold(Expression constant, Cancellation cancellation) {
        if (constant instanceof Literal literal) {
            return literal;
        }
        return new Literal(
                new Interpreter(List.of(), new QueryEvaluationContext(cancellation))
                        .bind(constant)
                        .evaluate(new Value[0]),
                constant.type());
    }

    public Evaluator[] bindAll(List<? extends Expression> expressions) {
        Evaluator[] evaluators = new Evaluator[expressions.size()];
        for (int i = 0; i < evaluators.length; i++) {
            evaluators[i] = bind(expressions.get(i));
        }
        return evaluators;
    }

    /** As {@link #bind}, for a condition whose NULL counts as false: no conjunct after a NULL one is evaluated. */
    public Evaluator bindCondition(Expression condition) {
        if (!(condition instanceof And || condition instanceof Or)) {
            return bind(condition);
        }
        Evaluator[] operands = new Evaluator[condition.children().size()];
        Arrays.setAll(operands, i -> bindCondition(condition.child(i)));
        boolean decisive = condition instanceof Or;
        Value decided = Literal.of(decisive).value();
        Value undecided = Literal.of(!decisive).value();
        return row -> {
            for (Evaluator operand : operands) {
                if (operand.evaluate(row).isTrue() == decisive) {
                    return decided;
                }
            }
            return undecided;
        };
    }

    /** Binds a body whose variables are whatever the array holds at the time. */
    Evaluator bind(Binder.Body body, Value[] values) {
        for (int i = 0; i < values.length; i++) {
            int slot = i;
            variables.put(body.variables().get(i), row -> values[slot]);
        }
        return bind(body.value());
    }

    public Evaluator bind(Expression expression) {
        if (expression instanceof Attribute attribute) {
            Evaluator variable = variables.get(attribute);
            if (variable != null) {
                return variable;
            }
            Integer position = positions.get(attribute);
            if (position == null) {
                throw SinterException.internal(attribute + " is not among " + positions.keySet());
            }
            int index = position;
            return row -> row[index];
        }
        if (expression instanceof Literal literal) {
            Value value = literal.value();
            return row -> value;
        }
        if (expression instanceof Alias) {
            return bind(expression.child(0));
        }
        if (expression instanceof Invocation call) {
            return new InvocationEvaluator(call, bindAll(call.passedArguments()), evaluation);
        }
        if (expression instanceof Comparison comparison) {
            return comparison(comparison);
        }
        if (expression instanceof And || expression instanceof Or) {
            return connective(bindAll(expression.children()), expression instanceof Or);
        }
        if (expression instanceof Binder binder) {
            return new BinderEvaluator(binder, this, evaluation);
        }
        if (expression instanceof In in) {
            return in(in);
        }
        if (expression instanceof CaseWhen caseWhen) {
            return caseWhen(caseWhen);
        }
        if (expression instanceof Coalesce) {
            return coalesce(bindAll(expression.children()));
        }
        return unary(expression);
    }

    private Evaluator unary(Expression expression) {
        Value result = new Value();
        if (expression instanceof Not) {
            Evaluator child = bind(expression.child(0));
            return row -> {
                Value value = child.evaluate(row);
                return value.isNull ? result.setNull() : result.setLong(1 - value.low);
            };
        }
        if (expression instanceof IsNull || expression instanceof IsNotNull) {
            Evaluator child = bind(expression.child(0));
            boolean wanted = expression instanceof IsNull;
            return row -> result.setBoolean(child.evaluate(row).isNull == wanted);
        }
        throw SinterException.internal("cannot evaluate " + expression);
    }

    private Evaluator comparison(Comparison comparison) {
        Evaluator left = bind(comparison.left());
        Evaluator right = bind(comparison.right());
        Layout layout = comparison.left().type().layout();
        Comparison.Operator operator = comparison.operator();
        Value result = new Value();
        if (operator == Comparison.Operator.NULL_SAFE_EQUAL) {
            return row -> {
                Value a = left.evaluate(row);
                Value b = right.evaluate(row);
                return result.setBoolean(
                        (a.isNull || b.isNull) ? a.isNull == b.isNull : Ordering.compare(layout, a, b) == 0);
            };
        }
        return row -> {
            Value a = left.evaluate(row);
            if (a.isNull) {
                return result.setNull();
            }
            Value b = right.evaluate(row);
            return b.isNull ? result.setNull() : result.setBoolean(operator.holds(Ordering.compare(layout, a, b)));
        };
    }

    /** AND, which false decides, or OR, which true decides. */
    private static Evaluator connective(Evaluator[] operands, boolean decisive) {
        Value result = new Value();
        return row -> {
            boolean unknown = false;
            for (Evaluator operand : operands) {
                Value value = operand.evaluate(row);
                if (value.isNull) {
                    unknown = true;
                } else if ((value.low != 0) == decisive) {
                    return value;
                }
            }
            return unknown ? result.setNull() : result.setBoolean(!decisive);
        };
    }

    private Evaluator in(In in) {
        Evaluator sought = bind(in.value());
        LiteralSet set = in.literals();
        Value result = new Value();
        if (set != null) {
            return row -> {
                Value value = sought.evaluate(row);
                boolean found = !value.isNull && set.contains(value);
                return (!found && (value.isNull || set.hasNull())) ? result.setNull() : result.setBoolean(found);
            };
        }
        Evaluator[] candidates = bindAll(in.candidates());
        Layout layout = in.value().type().layout();
        return row -> {
            Value value = sought.evaluate(row);
            boolean unknown = value.isNull;
            for (int i = 0; i < candidates.length && !value.isNull; i++) {
                Value candidate = candidates[i].evaluate(row);
                if (candidate.isNull) {
                    unknown = true;
                } else if (Ordering.compare(layout, value, candidate) == 0) {
                    return result.setBoolean(true);
                }
            }
            return unknown ? result.setNull() : result.setBoolean(false);
        };
    }

    private Evaluator caseWhen(CaseWhen caseWhen) {
        Evaluator[] conditions = new Evaluator[caseWhen.branches()];
        Evaluator[] values = new Evaluator[conditions.length];
        for (int i = 0; i < conditions.length; i++) {
            conditions[i] = bindCondition(caseWhen.condition(i));
            values[i] = bind(caseWhen.value(i));
        }
        Evaluator otherwise = bind(caseWhen.otherwise());
        return row -> {
            for (int i = 0; i < conditions.length; i++) {
                if (conditions[i].evaluate(row).isTrue()) {
                    return values[i].evaluate(row);
                }
            }
            return otherwise.evaluate(row);
        };
    }

    private static Evaluator coalesce(Evaluator[] operands) {
        return row -> {
            Value value = operands[0].evaluate(row);
            for (int i = 1; i < operands.length && value.isNull; i++) {
                value = operands[i].evaluate(row);
            }
            return value;
        };
    }
}
