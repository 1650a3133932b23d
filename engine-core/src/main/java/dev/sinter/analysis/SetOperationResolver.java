package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.SetOperation;
import dev.sinter.coercion.Coercion;
import dev.sinter.coercion.NestedCoercion;
import dev.sinter.context.Dialect;
import dev.sinter.expression.Alias;
import dev.sinter.expression.And;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Comparison;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Frame;
import dev.sinter.expression.WindowCall;
import dev.sinter.expression.WindowFunction;
import dev.sinter.plan.Join;
import dev.sinter.plan.JoinType;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Union;
import dev.sinter.plan.Window;
import dev.sinter.text.Names;
import dev.sinter.types.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** UNION, and INTERSECT and EXCEPT as semi and anti joins in which NULL equals NULL. */
final class SetOperationResolver {
    private SetOperationResolver() {}

    static Relation resolve(SetOperation operation, AnalysisContext environment) {
        List<Relation> inputs = new ArrayList<>();
        for (LogicalPlan operand : operands(operation)) {
            LogicalPlan typed = inputs.isEmpty()
                    ? operand
                    : ParameterTyping.meeting(
                            operand, Expression.typesOf(inputs.get(0).visible()));
            Relation input = PlanResolver.resolve(typed, environment);
            if (!inputs.isEmpty()
                    && input.visible().size() != inputs.get(0).visible().size()) {
                throw new SinterException(
                                "42826",
                                "Input " + (inputs.size() + 1) + " of " + operation.kind() + " has "
                                        + input.visible().size() + " columns, but the first has "
                                        + inputs.get(0).visible().size())
                        .named(
                                "NUM_COLUMNS_MISMATCH",
                                "operator",
                                operation.kind().toString(),
                                "firstNumColumns",
                                String.valueOf(inputs.get(0).visible().size()),
                                "invalidOrdinalNum",
                                Names.ordinal(inputs.size()),
                                "invalidNumColumns",
                                String.valueOf(input.visible().size()))
                        .at(operand.origin());
            }
            inputs.add(input);
        }
        Relation result = inputs.get(0);
        if (operation.kind() == SetOperation.Kind.UNION) {
            result = unionInSteps(inputs, environment.dialect());
        } else {
            for (Relation next : inputs.subList(1, inputs.size())) {
                result = match(operation, result, next, environment.dialect());
            }
        }
        return operation.all() ? result : result.distinct(environment);
    }

    /** The inputs of a chain of one operator, however it is nested on the left. */
    private static List<LogicalPlan> operands(SetOperation operation) {
        List<LogicalPlan> reversed = new ArrayList<>();
        LogicalPlan first = operation;
        while (first instanceof SetOperation link && link.kind() == operation.kind() && link.all() == operation.all()) {
            for (int i = link.children().size() - 1; i > 0; i--) {
                reversed.add(link.child(i));
            }
            first = link.child(0);
        }
        reversed.add(first);
        Collections.reverse(reversed);
        return reversed;
    }

    /**
     * Each UNION of a chain widens the result of those before it, so a value goes through every type on the way: in
     * {@code '7' UNION 8 UNION 1.5} the text becomes a bigint first. Inputs that widen nothing share one union.
     */
    private static Relation unionInSteps(List<Relation> inputs, Dialect dialect) {
        List<Relation> step = new ArrayList<>();
        List<DataType> types = Expression.typesOf(inputs.get(0).visible());
        for (Relation input : inputs) {
            List<DataType> wider = commonTypes(types, input, SetOperation.Kind.UNION, dialect);
            if (step.size() > 1 && !wider.equals(types)) {
                step = new ArrayList<>(List.of(union(step, types, dialect)));
            }
            step.add(input);
            types = wider;
        }
        return union(step, types, dialect);
    }

    private static Relation union(List<Relation> inputs, List<DataType> types, Dialect dialect) {
        List<Attribute> first = inputs.get(0).visible();
        List<LogicalPlan> children = new ArrayList<>();
        for (Relation input : inputs) {
            LogicalPlan plan = input.toPlan(types, dialect);
            if (plan instanceof Union) {
                children.addAll(plan.children());
            } else {
                children.add(plan);
            }
        }
        List<Attribute> columns = new ArrayList<>();
        for (int i = 0; i < types.size(); i++) {
            Attribute column = first.get(i);
            columns.add(new Attribute(Attribute.newId(), column.name(), types.get(i), column.qualifier()));
        }
        return Relation.of(new Union(children, columns));
    }

    /** Under ALL, the nth copy of a row on the left matches only the nth on the right. */
    private static Relation match(SetOperation operation, Relation first, Relation second, Dialect dialect) {
        List<DataType> types = commonTypes(Expression.typesOf(first.visible()), second, operation.kind(), dialect);
        LogicalPlan left = Relation.of(first.toNamedPlan()).toPlan(types, dialect);
        LogicalPlan right = second.toPlan(types, dialect);
        List<Attribute> columns = left.output();
        Keys.requireNoMap(columns, operation.kind().toString());
        if (operation.all()) {
            left = numberCopies(left);
            right = numberCopies(right);
        }
        List<Expression> equalities = new ArrayList<>();
        for (int i = 0; i < left.output().size(); i++) {
            equalities.add(Comparison.nullSafeEqual(
                    left.output().get(i), right.output().get(i)));
        }
        JoinType type = operation.kind() == SetOperation.Kind.INTERSECT ? JoinType.LEFT_SEMI : JoinType.LEFT_ANTI;
        return Relation.of(new Join(type, left, right, And.of(equalities)), columns);
    }

    private static LogicalPlan numberCopies(LogicalPlan plan) {
        Expression number =
                new WindowCall(new WindowFunction(WindowFunction.Kind.ROW_NUMBER, List.of()), Frame.WHOLE_PARTITION);
        return new Window(List.of(new Alias(number, "copy")), List.copyOf(plan.output()), List.of(), plan);
    }

    private static List<DataType> commonTypes(
            List<DataType> earlier, Relation input, SetOperation.Kind kind, Dialect dialect) {
        List<DataType> types = new ArrayList<>(earlier);
        for (int i = 0; i < types.size(); i++) {
            DataType type = input.visible().get(i).type();
            // A union takes the first input's names for fields that differ in nothing else.
            boolean alike = kind == SetOperation.Kind.UNION
                    && NestedCoercion.namedLike(type, types.get(i)).equals(types.get(i));
            DataType common = alike ? types.get(i) : Coercion.commonType(types.get(i), type, dialect);
            if (common == null) {
                throw new SinterException(
                                "42825",
                                "Column " + (i + 1) + " of " + kind + " mixes the types "
                                        + types.get(i).sql() + " and " + type.sql())
                        .named(
                                "INCOMPATIBLE_COLUMN_TYPE",
                                "operator",
                                kind.toString(),
                                "columnOrdinalNumber",
                                Names.ordinal(i),
                                "dataType1",
                                type.sql(),
                                "dataType2",
                                types.get(i).sql());
            }
            types.set(i, common);
        }
        return types;
    }
}
