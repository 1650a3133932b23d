package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.GroupBy;
import dev.sinter.analysis.unresolved.Pipe;
import dev.sinter.analysis.unresolved.Select;
import dev.sinter.analysis.unresolved.Star;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.expression.NamedExpression;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.text.Names;
import dev.sinter.types.AtomicType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Resolves a {@link Pipe} as the SELECT that it comes to once its input's columns are known. */
final class PipeResolver {
    private PipeResolver() {}

    static Relation resolve(Pipe pipe, AnalysisContext environment) {
        Relation input = PlanResolver.resolve(pipe.child(0), environment);
        if (pipe.kind() == Pipe.Kind.AGGREGATE) {
            return aggregate(pipe, input, environment);
        }
        List<Expression> items = switch (pipe.kind()) {
            case EXTEND -> LogicalPlan.concat(List.of(new Star()), pipe.items());
            case SET -> replacing((Alias) pipe.items().get(0), input);
            default -> pipe.items();
        };
        SelectResolver select = SelectResolver.of(items, Select.Clauses.NONE, input, environment, list -> {
            for (Expression value : valuesOf(list)) {
                Expression aggregate = Placement.findAggregate(value);
                if (aggregate != null) {
                    throw SinterException.unsupported(
                                    "an aggregate function in the pipe operator " + pipe.kind() + "; write AGGREGATE")
                            .at(aggregate.origin());
                }
            }
        });
        return select.build(List.of(), input.columns().hidden());
    }

    private static List<Expression> valuesOf(SelectList list) {
        List<Expression> values = new ArrayList<>(list.items());
        for (Generation generation : list.generations()) {
            values.add(generation.generator());
        }
        return values;
    }

    private static List<Expression> replacing(Alias value, Relation input) {
        List<String> name = List.of(value.name());
        Attribute replaced = new Columns(input.visible()).find(name);
        if (replaced == null) {
            throw Columns.notFound(name, input.visible());
        }
        List<Expression> items = new ArrayList<>(input.visible());
        items.replaceAll(column -> column.equals(replaced) ? value : column);
        return items;
    }

    private static Relation aggregate(Pipe pipe, Relation input, AnalysisContext environment) {
        List<Expression> items = new ArrayList<>();
        List<Expression> positions = new ArrayList<>();
        for (Expression key : pipe.keys()) {
            items.add(
                    key instanceof Literal number && number.type() == AtomicType.INT && !number.isNull()
                            ? columnAt(number, input, environment)
                            : key);
            positions.add(Literal.of(items.size()));
        }
        items.addAll(pipe.items());
        Select.Clauses clauses = new Select.Clauses(false, GroupBy.of(positions), null, null, Map.of());
        return SelectResolver.of(items, clauses, input, environment, list -> {
                    if (!list.generations().isEmpty()) {
                        throw SinterException.unsupported("a generator in the pipe operator AGGREGATE");
                    }
                    list.items().subList(positions.size(), items.size()).forEach(PipeResolver::checkAggregate);
                })
                .build(List.of(), List.of());
    }

    private static Attribute columnAt(Literal number, Relation input, AnalysisContext environment) {
        long position = number.value().low;
        if (position < 1 || position > input.visible().size()) {
            throw new SinterException(
                            "42805",
                            "GROUP BY position " + position + " is not in the pipe's input, which has "
                                    + input.visible().size() + " columns")
                    .named("GROUP_BY_POS_OUT_OF_RANGE")
                    .at(number.origin());
        }
        Attribute column = input.visible().get((int) position - 1);
        environment.files().uses().expansion(column);
        return column;
    }

    private static void checkAggregate(NamedExpression item) {
        Expression value = item.unaliased();
        if (Placement.hasWindow(value) || value.exists(GroupingCall.class::isInstance)) {
            throw SinterException.unsupported("a window or grouping function in the pipe operator AGGREGATE")
                    .at(value.origin());
        }
        if (Placement.findAggregate(value) == null) {
            throw SinterException.unsupported("an item of the pipe operator AGGREGATE without an aggregate function; "
                            + Names.quote(item.name()) + " belongs in its GROUP BY")
                    .at(value.origin());
        }
    }
}
