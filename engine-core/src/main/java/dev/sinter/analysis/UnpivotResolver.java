package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.Unpivot;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.cast.Casts;
import dev.sinter.coercion.Coercion;
import dev.sinter.context.Dialect;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.IsNotNull;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.expression.Or;
import dev.sinter.function.generator.GeneratorFunctions;
import dev.sinter.plan.Filter;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.plan.Project;
import dev.sinter.text.Names;
import dev.sinter.types.DataType;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;

/** UNPIVOT, as a {@code stack} of its groups of columns. It keeps every column that it does not mention. */
final class UnpivotResolver {
    private UnpivotResolver() {}

    static Relation resolve(Unpivot unpivot, AnalysisContext environment) {
        Relation input = PlanResolver.resolve(unpivot.child(0), environment);
        List<Attribute> kept = new ArrayList<>(input.visible());
        List<List<Expression>> groups = new ArrayList<>();
        for (Unpivot.Group group : unpivot.groups()) {
            if (group.columns().size() != unpivot.valueNames().size()) {
                throw new SinterException(
                                "428C4",
                                "UNPIVOT names " + unpivot.valueNames().size() + " values, but "
                                        + Names.quote(group.label()) + " has "
                                        + group.columns().size())
                        .named("UNPIVOT_VALUE_SIZE_MISMATCH");
            }
            List<Expression> values =
                    ExpressionResolver.resolveAll(group.columns(), Scope.of(environment, input.columns()));
            kept.removeIf(values::contains);
            groups.add(values);
        }
        List<DataType> types = commonTypes(groups, environment.dialect());
        List<NamedExpression> widened = new ArrayList<>(new LinkedHashSet<>(kept));
        List<Expression> arguments = new ArrayList<>(List.of(Literal.of(groups.size())));
        for (int group = 0; group < groups.size(); group++) {
            arguments.add(Literal.of(unpivot.groups().get(group).label()));
            for (int i = 0; i < types.size(); i++) {
                Alias value =
                        new Alias(Casts.to(groups.get(group).get(i), types.get(i), environment.dialect()), "value");
                widened.add(value);
                arguments.add(value.toAttribute());
            }
        }
        LogicalPlan rows = new Project(widened, input.plan());
        Generation stack = Generation.of(
                new UnresolvedFunction("stack", arguments),
                LogicalPlan.concat(List.of(unpivot.labelName()), unpivot.valueNames()),
                Scope.of(environment, new Columns(rows.output())));
        rows = stack.mapCollection(GeneratorFunctions::withExactNulls).over(rows);
        if (!unpivot.includesNulls()) {
            List<Expression> present = new ArrayList<>();
            for (Attribute value : stack.visible().subList(1, types.size() + 1)) {
                present.add(new IsNotNull(value));
            }
            rows = new Filter(Or.of(present), rows);
        }
        return Relation.of(rows, LogicalPlan.concat(kept, stack.visible()));
    }

    /** Unlike in a union, text does not take the type of the other values. */
    private static List<DataType> commonTypes(List<List<Expression>> groups, Dialect dialect) {
        List<DataType> types = Expression.typesOf(groups.get(0));
        for (List<Expression> group : groups) {
            for (int i = 0; i < types.size(); i++) {
                DataType type = types.get(i);
                DataType next = group.get(i).type();
                DataType common = Coercion.commonTypeApartFromText(type, next, dialect);
                if (common == null) {
                    throw new SinterException("42K09", "UNPIVOT mixes the types " + type.sql() + " and " + next.sql())
                            .named("UNPIVOT_VALUE_DATA_TYPE_MISMATCH")
                            .at(group.get(i).origin());
                }
                types.set(i, common);
            }
        }
        return types;
    }
}
