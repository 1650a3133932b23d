package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.MultiAlias;
import dev.sinter.analysis.unresolved.UnresolvedFunction;
import dev.sinter.expression.Alias;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Generator;
import dev.sinter.expression.Literal;
import dev.sinter.plan.Generate;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A resolved generator and the columns that it adds, until it is put on its input. */
record Generation(Generator generator, Generate.Generated columns) {
    /** With no {@code names}, the columns have their default names. */
    static Generation of(UnresolvedFunction call, List<String> names, Scope scope) {
        try {
            Generator generator = (Generator) FunctionResolver.apply(call, scope);
            List<Field> fields = generator.columns();
            int first = generator.positioned() ? 1 : 0;
            if (!names.isEmpty() && names.size() != first + fields.size()) {
                throw new SinterException(
                                "42802",
                                call.name() + " gives " + (first + fields.size())
                                        + " columns here, but the alias names " + names.size())
                        .named("UDTF_ALIAS_NUMBER_MISMATCH");
            }
            List<Attribute> parts = new ArrayList<>();
            for (Field field : fields) {
                parts.add(
                        new Attribute(names.isEmpty() ? field.name() : names.get(first + parts.size()), field.type()));
            }
            Attribute position = new Attribute(first == 0 || names.isEmpty() ? "pos" : names.get(0), AtomicType.INT);
            return new Generation(generator, new Generate.Generated(position, parts, generator.spreadsFields()));
        } catch (SinterException e) {
            throw e.at(call.origin());
        }
    }

    /** The generator that an item of a select list is, under its aliases, or null if it is none. */
    static @Nullable UnresolvedFunction callOf(Expression item, Scope scope) {
        Expression value = item instanceof Alias || item instanceof MultiAlias ? item.child(0) : item;
        return value instanceof UnresolvedFunction call
                        && call.lookUpIn(scope.environment().functions()).isGenerator(call.name())
                ? call
                : null;
    }

    /** Resolves an item for which {@link #callOf} finds a call. */
    static Generation ofItem(Expression item, Scope scope) {
        List<String> names = item instanceof MultiAlias several
                ? several.names()
                : item instanceof Alias alias ? List.of(alias.name()) : List.of();
        return of(Objects.requireNonNull(callOf(item, scope)), names, scope);
    }

    /** The columns that the query sees. */
    List<Attribute> visible() {
        return generator.positioned() ? columns.all() : columns.parts();
    }

    Generation mapCollection(UnaryOperator<Expression> function) {
        return new Generation((Generator) generator.mapChildren(function), columns);
    }

    LogicalPlan over(LogicalPlan input) {
        return new Generate(generator.collection(), columns, Literal.TRUE, generator.outer(), input);
    }
}
