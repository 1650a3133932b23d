package dev.sinter.analysis;

import dev.sinter.SinterException;
import dev.sinter.analysis.unresolved.UpdateFields;
import dev.sinter.expression.Alias;
import dev.sinter.expression.CaseWhen;
import dev.sinter.expression.Expression;
import dev.sinter.expression.NamedExpression;
import dev.sinter.function.collection.StructFunctions;
import dev.sinter.types.Field;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Resolves {@link UpdateFields} to a struct that is built anew, and is NULL where the old one is. */
final class StructUpdate {
    private final String name;
    private final Expression value;
    /** Absent until a change reaches into this value. */
    private @Nullable List<StructUpdate> fields;

    private StructUpdate(String name, Expression value) {
        this.name = name;
        this.value = value;
    }

    static Expression resolve(UpdateFields update, Scope scope) {
        Iterator<Expression> operands =
                ExpressionResolver.resolveAll(update.children(), scope).iterator();
        StructUpdate root = new StructUpdate("", operands.next());
        for (UpdateFields.Change change : update.changes()) {
            root.change(change.path(), change.drops() ? null : operands.next());
        }
        return root.build();
    }

    private void change(List<String> path, @Nullable Expression replacement) {
        List<StructUpdate> own = open();
        String first = path.get(0);
        Predicate<StructUpdate> named = field -> field.name.equalsIgnoreCase(first);
        if (path.size() > 1) {
            List<Field> names = own.stream()
                    .map(field -> new Field(field.name, field.value.type()))
                    .toList();
            own.get(StructFunctions.ordinal(new StructType(names), first))
                    .change(path.subList(1, path.size()), replacement);
        } else if (replacement == null) {
            own.removeIf(named);
        } else if (own.stream().anyMatch(named)) {
            own.replaceAll(field -> named.test(field) ? new StructUpdate(first, replacement) : field);
        } else {
            own.add(new StructUpdate(first, replacement));
        }
    }

    private List<StructUpdate> open() {
        if (fields == null) {
            if (!(value.type() instanceof StructType struct)) {
                throw new SinterException(
                                "42K09",
                                "Only a struct has fields to set or drop, and " + value.sql() + " is "
                                        + value.type().sql())
                        .named("DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE");
            }
            fields = new ArrayList<>();
            for (int i = 0; i < struct.size(); i++) {
                fields.add(new StructUpdate(struct.field(i).name(), StructFunctions.field(value, i)));
            }
        }
        return fields;
    }

    private Expression build() {
        if (fields == null) {
            return value;
        }
        if (fields.isEmpty()) {
            throw new SinterException("42K09", "Cannot drop all fields of " + value.sql())
                    .named("DATATYPE_MISMATCH.CANNOT_DROP_ALL_FIELDS");
        }
        List<NamedExpression> built = new ArrayList<>();
        for (StructUpdate field : fields) {
            built.add(new Alias(field.build(), field.name));
        }
        return CaseWhen.unlessNull(value, StructFunctions.of(built));
    }
}
