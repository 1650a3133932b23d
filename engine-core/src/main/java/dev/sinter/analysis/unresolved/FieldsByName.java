package dev.sinter.analysis.unresolved;

import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Expression;
import dev.sinter.expression.IsNull;
import dev.sinter.expression.Literal;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.Field;
import dev.sinter.types.MapType;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rebuilds a nested value so that its structs have the fields of another type, which are found by their names. */
public final class FieldsByName {
    /** Says which field of an old struct gives a field of the new one. */
    public interface Matching {
        /** The name of the old field, or null if the new one is to be NULL. The path is that of the new field. */
        @Nullable
        String sourceOf(List<String> path, StructType old, StructType wanted);
    }

    private FieldsByName() {}

    /** An unresolved expression. Its leaves keep their types, and what does not have the wanted shape is left as it is. */
    public static Expression convert(
            Expression value, DataType from, DataType to, List<String> path, Matching matching) {
        if (from.equals(to)) {
            return value;
        }
        if (from instanceof StructType old && to instanceof StructType wanted) {
            return struct(value, old, wanted, path, matching);
        }
        if (from instanceof ArrayType old && to instanceof ArrayType wanted) {
            String element = "element" + path.size();
            Expression each = convert(named(element), old.element(), wanted.element(), step(path, "element"), matching);
            return call("transform", value, List.of(element), each);
        }
        if (from instanceof MapType old && to instanceof MapType wanted) {
            List<String> entry = List.of("key" + path.size(), "value" + path.size());
            Expression keys = convert(named(entry.get(0)), old.key(), wanted.key(), step(path, "key"), matching);
            Expression values =
                    convert(named(entry.get(1)), old.value(), wanted.value(), step(path, "value"), matching);
            return call("transform_values", call("transform_keys", value, entry, keys), entry, values);
        }
        return value;
    }

    private static Expression struct(
            Expression value, StructType old, StructType wanted, List<String> path, Matching matching) {
        List<Expression> arguments = new ArrayList<>();
        for (Field field : wanted.fieldList()) {
            List<String> inner = step(path, field.name());
            String source = matching.sourceOf(inner, old, wanted);
            arguments.add(Literal.of(field.name()));
            arguments.add(
                    source == null
                            ? Literal.nullOf(field.type())
                            : convert(
                                    new UnresolvedMember(value, source),
                                    old.field(old.fieldIndex(source)).type(),
                                    field.type(),
                                    inner,
                                    matching));
        }
        return CaseWhen.of(
                new IsNull(value), Literal.nullOf(AtomicType.NULL), new UnresolvedFunction("named_struct", arguments));
    }

    private static Expression call(String function, Expression collection, List<String> parameters, Expression body) {
        return new UnresolvedFunction(function, List.of(collection, new UnresolvedLambda(parameters, body)));
    }

    private static Expression named(String parameter) {
        return new UnresolvedAttribute(List.of(parameter));
    }

    private static List<String> step(List<String> path, String name) {
        return LogicalPlan.concat(path, List.of(name));
    }
}
