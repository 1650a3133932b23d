package dev.sinter.nullability;

import dev.sinter.aggregate.AggregateCall;
import dev.sinter.aggregate.FirstLast;
import dev.sinter.context.DeepStack;
import dev.sinter.encoding.FieldRead;
import dev.sinter.expression.Alias;
import dev.sinter.expression.And;
import dev.sinter.expression.Arithmetic;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Call;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Cast;
import dev.sinter.expression.Coalesce;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Exists;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.In;
import dev.sinter.expression.InSubquery;
import dev.sinter.expression.Invocation;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.Not;
import dev.sinter.expression.Or;
import dev.sinter.expression.ScalarSubquery;
import dev.sinter.expression.Try;
import dev.sinter.expression.WindowCall;
import dev.sinter.expression.WindowFunction;
import dev.sinter.expression.WrittenCall;
import dev.sinter.expression.lambda.Binder;
import dev.sinter.function.FunctionRegistry;
import dev.sinter.function.batch.BatchFunction;
import dev.sinter.types.ArrayType;
import dev.sinter.types.DecimalType;
import dev.sinter.types.Metadata;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The shapes of expressions over one operator's input. They follow from the tree that runs, so they are sound. How a
 * call was written can only make it nullable, where Spark says so.
 */
final class ExpressionShapes {
    private final QuerySchema query;
    private final @Nullable ExpressionShapes outer;
    private final Map<Attribute, Shape> columns = new HashMap<>();

    /** The structs that have been tested, around the expression at hand, and are not NULL. */
    private final Set<Expression> present = new HashSet<>();

    /** Columns that are not added here are looked up in {@code outer}. */
    ExpressionShapes(QuerySchema query, @Nullable ExpressionShapes outer) {
        this.query = query;
        this.outer = outer;
    }

    ExpressionShapes add(List<Attribute> attributes, List<Shape> shapes) {
        for (int i = 0; i < attributes.size(); i++) {
            columns.put(attributes.get(i), shapes.get(i));
        }
        return this;
    }

    List<Shape> of(List<? extends Expression> list) {
        List<Shape> shapes = new ArrayList<>(list.size());
        for (Expression each : list) {
            shapes.add(of(each));
        }
        return shapes;
    }

    Shape of(Expression node) {
        if (node instanceof Attribute column) {
            Shape own = columns.get(column);
            return own != null ? own : outer == null ? Shape.ANY : outer.of(column);
        } else if (node instanceof Literal literal) {
            return Shape.ofConstant(literal.value(), literal.type());
        } else if (node.needsDeepStack()) {
            return DeepStack.call(() -> of(node));
        } else if (node instanceof Alias) {
            return of(node.child(0));
        } else if (node instanceof Call call && call.function().field() >= 0) {
            return field(call);
        } else if (node instanceof AggregateCall call
                && call.function() instanceof FirstLast first
                && first.ofKeptRow()) {
            return of(call.child(0));
        }
        Shape shape = derive(node).with(Metadata.empty());
        WrittenCall written = node.written();
        return shape.orNullIf(!shape.nullable()
                && written != null
                && FunctionRegistry.builtIn().isReportedNullable(written));
    }

    private Shape field(Call read) {
        Shape whole = of(read.child(0));
        int ordinal = read.function().field();
        if (read.child(0).type() instanceof ArrayType) {
            Shape struct = whole.part(0);
            return Shape.of(List.of(struct.part(ordinal).orNullIf(struct.nullable())))
                    .nullable(whole.nullable());
        }
        return whole.part(ordinal)
                .orNullIf(whole.nullable() && (present.isEmpty() || !present.contains(read.child(0))));
    }

    private Shape derive(Expression node) {
        if (node instanceof IsNull
                || node instanceof IsNotNull
                || node instanceof Exists
                || (node instanceof Comparison && !node.propagatesNull(0))) {
            return Shape.PRESENT;
        } else if (node instanceof Comparison
                || node instanceof And
                || node instanceof Or
                || node instanceof Not
                || node instanceof In) {
            return Shape.PRESENT.nullable(anyNullable(of(node.children()))
                    || (node instanceof Comparison && (isNarrowed(node.child(0)) || isNarrowed(node.child(1)))));
        } else if (node instanceof Cast cast) {
            return CastShapes.of(cast, of(cast.child(0)));
        } else if (node instanceof Invocation call) {
            return invocation(call);
        } else if (node instanceof CaseWhen choice) {
            return choice(choice);
        } else if (node instanceof Coalesce) {
            return of(node.children()).stream().reduce(Shape.NULL, Shape::both);
        } else if (node instanceof AggregateCall call) {
            String rule = call.function().nulls();
            Shape result = rule.isEmpty() ? Shape.ANY : NullRule.apply(rule, of(call.arguments()));
            return result.nullable(!call.isNeverNull() || (!rule.isEmpty() && result.nullable()));
        } else if (node instanceof WindowCall call) {
            return of(call.function());
        } else if (node instanceof WindowFunction function) {
            return windowFunction(function);
        } else if (node instanceof Binder binder) {
            return binder(binder);
        } else if (node instanceof ScalarSubquery subquery) {
            return query.shapes(subquery.plan(), this).get(0).nullable(true);
        } else if (node instanceof InSubquery in) {
            return Shape.PRESENT.nullable(anyNullable(of(in.children())) || anyNullable(query.shapes(in.plan(), this)));
        }
        return node.isNeverNull() ? Shape.ANY.nullable(false) : Shape.ANY;
    }

    private Shape invocation(Invocation call) {
        if (call instanceof Call named && named.function().isBatched()) {
            return batched(named);
        }
        Implementation method = call.implementation();
        if (method.userCode() != null) {
            // A primitive field of an object that cannot be null as a whole.
            return Shape.ANY.nullable(method.returnsNull()
                    || !(call instanceof Call named
                            && named.function() instanceof FieldRead read
                            && !read.encoding().takesNull()));
        }
        List<Shape> arguments = of(call.children());
        boolean nullable = method.failsToNull() || isReportedNullable(call);
        for (int i = 0; i < arguments.size() && !nullable; i++) {
            nullable = arguments.get(i).nullable() && call.propagatesNull(i);
        }
        if (call instanceof Call named
                && named.function() instanceof Try
                && !call.type().children().isEmpty()) {
            return Shape.ANY;
        } else if (call instanceof Call named && named.function().buildsStruct()) {
            return Shape.of(arguments);
        } else if (!method.nulls().isEmpty()) {
            return NullRule.apply(method.nulls(), arguments).orNullIf(nullable);
        } else if (method.picksElement()) {
            return arguments
                    .get(0)
                    .part(call.child(0).type().children().size() - 1)
                    .nullable(true);
        }
        return Shape.ANY.nullable(nullable || method.returnsNull());
    }

    private static Shape batched(Call call) {
        BatchFunction function = BatchFunction.calledBy(call);
        if (function == null || !function.code().checksNulls()) {
            return Shape.ANY;
        }
        Shape declared = Shape.declaredBy(function.result());
        return (function.replacesRows() ? Shape.of(List.of(declared)) : declared).nullable(true);
    }

    /** Spark takes any division for nullable, and outside ANSI mode any operation on decimals. */
    private boolean isReportedNullable(Invocation call) {
        if (call instanceof Arithmetic arithmetic) {
            return switch (arithmetic.operator()) {
                case DIVIDE, INTEGRAL_DIVIDE, REMAINDER -> true;
                case ADD, SUBTRACT, MULTIPLY ->
                    call.type() instanceof DecimalType
                            && (!query.ansi() || isNarrowed(call.child(0)) || isNarrowed(call.child(1)));
            };
        }
        return call instanceof Call named && named.function() instanceof Try;
    }

    /** Beside a decimal, Spark casts an integer literal to just its digits, and takes that cast for nullable. */
    private static boolean isNarrowed(Expression operand) {
        Expression uncast = operand instanceof Cast cast && cast.isImplicit() ? cast.child(0) : operand;
        return uncast instanceof Literal
                && uncast.type() instanceof DecimalType type
                && type.scale() == 0
                && type.precision() < 10;
    }

    private Shape choice(CaseWhen choice) {
        Expression guarded = choice.guarded();
        if (guarded != null && guarded.deterministic()) {
            boolean nullable = of(guarded).nullable();
            boolean added = present.add(guarded);
            Shape result = of(choice.otherwise());
            if (added) {
                present.remove(guarded);
            }
            return result.orNullIf(nullable);
        }
        Shape all = Shape.PRESENT;
        boolean reached = true;
        for (int i = 0; i < choice.branches(); i++) {
            Shape value = of(choice.value(i));
            all = all.or(reached ? value : value.nullable(false));
            // Spark looks at the conditions of CASE, but not at that of if(), which is a written call.
            reached &= choice.written() != null || !choice.condition(i).equals(Literal.TRUE);
        }
        Shape otherwise = of(choice.otherwise());
        return all.or(reached ? otherwise : otherwise.nullable(false));
    }

    private Shape windowFunction(WindowFunction function) {
        return switch (function.kind()) {
            case ROW_NUMBER, RANK, DENSE_RANK, PERCENT_RANK, CUME_DIST, NTILE -> Shape.PRESENT;
            case LAG, LEAD -> of(function.child(0)).or(of(function.child(2)));
            case NTH_VALUE -> of(function.child(0)).nullable(true);
        };
    }

    private Shape binder(Binder binder) {
        List<Shape> inputs = of(binder.inputs());
        Shape first = inputs.get(0);
        return switch (binder.form()) {
            case LET -> body(binder, inputs);
            case SORT -> first;
            case COLLECT -> {
                List<Shape> variables = new ArrayList<>();
                for (Shape input : inputs) {
                    variables.add(input.part(0).orNullIf(binder.pads()));
                }
                variables.add(Shape.PRESENT);
                yield Shape.of(List.of(body(binder, variables))).nullable(anyNullable(inputs));
            }
            case FOLD -> Shape.ANY;
            // The state is a boolean. If a step keeps it from NULL, so do all steps.
            case FOLD_UNTIL_TRUE ->
                body(binder, List.of(inputs.get(1), first.part(0))).orNullIf(anyNullable(inputs));
        };
    }

    private Shape body(Binder binder, List<Shape> variables) {
        Binder.Body body = binder.open();
        return new ExpressionShapes(query, this)
                .add(body.variables(), variables)
                .of(body.value());
    }

    private static boolean anyNullable(List<Shape> shapes) {
        for (Shape shape : shapes) {
            if (shape.nullable()) {
                return true;
            }
        }
        return false;
    }
}
