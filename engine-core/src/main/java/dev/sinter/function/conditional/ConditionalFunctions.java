package dev.sinter.function.conditional;

import dev.sinter.cast.Casts;
import dev.sinter.coercion.Coercion;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Coalesce;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Implementation;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.function.Arguments;
import dev.sinter.function.SqlFunction;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import dev.sinter.vector.Ordering;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;

/** Choices among values, nearly all of them rewrites to CASE and coalesce. */
public final class ConditionalFunctions {
    public static final String NAMES = "if coalesce nvl ifnull nvl2 nullif isnull isnotnull greatest least typeof";

    private ConditionalFunctions() {}

    @SqlFunction(
            names = "if",
            takes = "any, T, T",
            returns = "T",
            description = "The second argument if the first is true, and otherwise the third.",
            example = "if(false, 'yes', 'no') => no")
    public static Expression choose(Arguments call) {
        if (call.type(0) != AtomicType.BOOLEAN && call.type(0) != AtomicType.NULL) {
            throw call.mismatch("the condition must be a boolean");
        }
        return CaseWhen.of(call.cast(0, AtomicType.BOOLEAN), call.get(1), call.get(2));
    }

    @SqlFunction(
            names = "coalesce",
            takes = "T, T...",
            returns = "T",
            description = "The first argument that is not NULL. Those after it are not evaluated.",
            example = "coalesce(NULL, 2, 3) => 2")
    public static Expression coalesce(Arguments call) {
        return call.size() == 1 ? call.get(0) : new Coalesce(call.list());
    }

    @SqlFunction(
            names = "nvl ifnull",
            takes = "T, T",
            returns = "T",
            description = "The first argument, or the second if the first is NULL.",
            example = "nvl(NULL, 'none') => none")
    public static Expression nvl(Arguments call) {
        return new Coalesce(call.list());
    }

    @SqlFunction(
            names = "nvl2",
            takes = "any, T, T",
            returns = "T",
            description = "The second argument if the first is not NULL, and otherwise the third.",
            example = "nvl2(NULL, 'some', 'none') => none")
    public static Expression nvl2(Arguments call) {
        return CaseWhen.of(new IsNotNull(call.get(0)), call.get(1), call.get(2));
    }

    @SqlFunction(
            names = "nullif",
            takes = "any, any",
            returns = "same",
            description = "NULL if the arguments are equal, and otherwise the first.",
            example = "nullif(7, 7) => NULL")
    public static Expression nullIf(Arguments call) {
        return SingleEvaluation.nullIf(call.get(0), call.get(1), call.dialect());
    }

    @SqlFunction(
            names = "isnull",
            takes = "any",
            returns = "boolean",
            description = "Whether the argument is NULL.",
            example = "isnull(0) => false")
    public static Expression isNull(Arguments call) {
        return new IsNull(call.get(0));
    }

    @SqlFunction(
            names = "isnotnull",
            takes = "any",
            returns = "boolean",
            description = "Whether the argument is not NULL.",
            example = "isnotnull(0) => true")
    public static Expression isNotNull(Arguments call) {
        return new IsNotNull(call.get(0));
    }

    @SqlFunction(
            names = "greatest",
            takes = "any, any, any...",
            returns = "the common type",
            description = "The greatest argument that is not NULL.",
            example = "greatest(3, NULL, 8) => 8")
    public static Expression greatest(Arguments call) {
        return extreme(call, 1);
    }

    @SqlFunction(
            names = "least",
            takes = "any, any, any...",
            returns = "the common type",
            description = "The least argument that is not NULL.",
            example = "least(3, NULL, 8) => 3")
    public static Expression least(Arguments call) {
        return extreme(call, -1);
    }

    /** Unlike coalesce, these do not turn strings into other types. */
    private static Expression extreme(Arguments call, int sign) {
        List<DataType> types = Expression.typesOf(call.list());
        DataType common = AtomicType.NULL;
        for (DataType type : types) {
            common = Coercion.commonTypeApartFromText(common, type, call.dialect());
            if (common == null) {
                throw call.mismatch("the arguments must have a type in common")
                        .named("DATATYPE_MISMATCH.DATA_DIFF_TYPES");
            }
        }
        List<Expression> values = new ArrayList<>();
        for (int i = 0; i < call.size(); i++) {
            values.add(Casts.to(call.orderable(i), common, call.dialect()));
        }
        return call.call(common, Implementation.of(ConditionalFunctions.class, "pick", common.layout(), sign), values);
    }

    @Scalar(returnsNull = true, nulls = "$coalesced")
    public static void pick(Value[] values, Layout layout, int sign, Value out) {
        Value best = values[0];
        for (int i = 1; i < values.length; i++) {
            Value value = values[i];
            if (!value.isNull && (best.isNull || Integer.signum(Ordering.compare(layout, value, best)) == sign)) {
                best = value;
            }
        }
        out.copyFrom(best, layout);
    }

    @SqlFunction(
            names = "typeof",
            takes = "any",
            returns = "string",
            description = "The name of the argument's type. The argument is not evaluated.",
            example = "typeof(array(1)) => array<int>")
    public static Expression typeOf(Arguments call) {
        Literal name = Literal.of(call.type(0).sql());
        // The argument stays in the tree, since an aggregate inside it makes the query an aggregation.
        return call.call(AtomicType.STRING, Implementation.of(ConditionalFunctions.class, "typeName", name));
    }

    @Scalar
    public static void typeName(Literal name, Value out) {
        out.setBytes(name.value().bytes, name.value().offset, name.value().length);
    }
}
