package dev.sinter.physical.aggregate;

import dev.sinter.aggregate.Accumulator;
import dev.sinter.aggregate.ObjectAccumulator;
import dev.sinter.codegen.CodegenContext;
import dev.sinter.codegen.Variable;
import dev.sinter.codegen.VectorCode;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.expression.Literal;
import dev.sinter.runtime.aggregate.AggregationSpec;
import dev.sinter.runtime.aggregate.GroupLayout;
import dev.sinter.runtime.aggregate.Grouping;
import dev.sinter.runtime.aggregate.ObjectStates;
import dev.sinter.types.Layout;
import dev.sinter.vector.ColumnVector;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Emits the code that adds the current row to a table of groups. */
final class GroupUpdateCode {
    private final CodegenContext context;
    private final Grouping grouping;
    private final AggregationSpec aggregation;
    private final Facts input;
    private final String table;
    private final List<String> keyVectors = new ArrayList<>();

    private String group = "0";
    private String rows = "";
    private String base = "0";

    GroupUpdateCode(CodegenContext context, Grouping grouping, Facts input, String table) {
        this.context = context;
        this.grouping = grouping;
        this.aggregation = grouping.aggregation;
        this.input = input;
        this.table = table;
        for (Attribute key : aggregation.stored()) {
            Layout layout = key.type().layout();
            String column = VectorCode.column(context, layout, table + ".keys", keyVectors.size());
            keyVectors.add(context.field(ColumnVector.classOf(layout), "groupKey", column));
        }
    }

    void doConsume() {
        if (aggregation.keys().isEmpty()) {
            rows = table + ".rows";
        } else {
            findGroup();
        }
        // Accumulators with one guard share its test, and with it their common subexpressions.
        Map<Expression, List<List<GroupLayout.Place>>> byGuard = new LinkedHashMap<>();
        int first = 0;
        for (Accumulator accumulator : aggregation.accumulators()) {
            int end = first + accumulator.slots().size();
            byGuard.computeIfAbsent(aggregation.guardOf(accumulator), guard -> new ArrayList<>())
                    .add(grouping.layout.places.subList(first, end));
            first = end;
        }
        byGuard.forEach((guard, accumulators) -> context.filter(guard, () -> accumulators.forEach(this::update)));
        for (int i = 0; i < aggregation.objects().size(); i++) {
            ObjectAccumulator object = aggregation.objects().get(i);
            String states = context.field(ObjectStates.class, "states", table + ".objects[" + i + "]");
            context.filter(aggregation.guardOf(object), () -> give(aggregation.inputsOf(object), states));
        }
    }

    private void give(List<Expression> inputs, String states) {
        for (int i = 0; i < inputs.size(); i++) {
            Variable value = context.evaluate(inputs.get(i));
            String setter = switch (value.layout()) {
                case BOOLEAN -> ".setBoolean(";
                case INT, LONG -> ".setLong(";
                case FLOAT, DOUBLE -> ".setDouble(";
                case WIDE -> ".setWide(";
                case BYTES -> ".setBytes(";
                case NESTED -> ".setNested(";
            };
            String holder = states + ".inputs[" + i + "]";
            VectorCode.unlessNull(context, value, holder + ".setNull();", holder + setter + value.arguments() + ");");
        }
        context.line(states + ".take(" + group + ");");
    }

    private void findGroup() {
        String packedKey = context.evaluate(grouping.packedKey).value();
        group = context.name("group");
        rows = context.name("groupRows");
        base = context.name("base");
        context.code("""
                int $group = $table.$find($packedKey);
                $checkKeys
                if ($group < 0) {
                  $group = $table.insert($packedKey);
                  $storeKeys
                }
                long[] $rows = $table.rows;
                int $base = $group * $stride;
                """)
                .with("group", group)
                .with("table", table)
                .with("find", grouping.search.method)
                .with("packedKey", packedKey)
                .with("rows", rows)
                .with("base", base)
                .with("stride", grouping.layout.stride)
                .body("checkKeys", this::checkKeys)
                .body("storeKeys", this::storeKeys)
                .emit();
        if (aggregation.mode() == AggregationSpec.Mode.PARTIAL && grouping.search == Grouping.Search.HASHED) {
            context.line(table + ".rowsSeen++;");
        }
    }

    private void checkKeys() {
        if (grouping.sameKeys instanceof Literal) {
            return;
        }
        String same = context.name("sameKeys");
        context.code("""
                boolean $same = false;
                while ($group >= 0 && !$same) {
                  $compare
                  if (!$same) {
                    $group = $table.findAfter($group);
                  }
                }
                """)
                .with("same", same)
                .with("group", group)
                .with("table", table)
                .body("compare", () -> {
                    for (int i = 0; i < aggregation.keys().size(); i++) {
                        Attribute key = aggregation.keys().get(i);
                        Variable stored =
                                VectorCode.element(key.type().layout(), input.nullable(key), keyVectors.get(i), group);
                        context.bindLazily(grouping.storedKeys.get(i), () -> context.copy(stored, "storedKey"));
                    }
                    context.filter(grouping.sameKeys, () -> context.line(same + " = true;"));
                })
                .emit();
    }

    private void storeKeys() {
        List<Attribute> stored = aggregation.stored();
        for (int i = 0; i < keyVectors.size(); i++) {
            VectorCode.write(context, keyVectors.get(i), group, context.evaluate(stored.get(i)));
        }
    }

    private void update(List<GroupLayout.Place> places) {
        IdentityHashMap<GroupLayout.Place, Variable> registers = new IdentityHashMap<>();
        for (GroupLayout.Place place : places) {
            Variable current = load(place);
            if (aggregation.keys().isEmpty() && !place.inHolder()) {
                // The only group's slots stay in locals for a whole batch, where the JIT keeps them in registers.
                Variable stored = current;
                Variable register = context.beforeLoop(() -> context.copy(stored, "slot"));
                context.afterLoop(() -> store(place, register));
                registers.put(place, register);
                if (countsRows(place.slot())) {
                    context.incrementsHere(register.value());
                }
                current = register;
            }
            context.bind(place.slot().current(), context.copy(current, "slot"));
        }
        List<Variable> values = new ArrayList<>();
        for (GroupLayout.Place place : places) {
            values.add(context.evaluate(aggregation.stepOf(place.slot())));
        }
        for (int i = 0; i < places.size(); i++) {
            Variable register = registers.get(places.get(i));
            if (register != null) {
                context.assign(register, values.get(i));
            } else {
                store(places.get(i), values.get(i));
            }
        }
    }

    private boolean countsRows(Accumulator.Slot slot) {
        for (Accumulator accumulator : aggregation.accumulators()) {
            if (accumulator.counts() && accumulator.slots().get(0).current().equals(slot.current())) {
                return aggregation.mode() != AggregationSpec.Mode.FINAL;
            }
        }
        return false;
    }

    private Variable load(GroupLayout.Place place) {
        if (place.inHolder()) {
            return Variable.inHolder(place.layout(), holder(place)).withNull(holder(place) + ".isNull");
        }
        String bits = longAt(place.index());
        List<String> parts = switch (place.layout()) {
            case BOOLEAN -> List.of(bits + " != 0L");
            case INT -> List.of("(int) " + bits);
            case FLOAT -> List.of("(float) Double.longBitsToDouble(" + bits + ")");
            case DOUBLE -> List.of("Double.longBitsToDouble(" + bits + ")");
            case WIDE -> List.of(longAt(place.index() + 1), bits);
            default -> List.of(bits);
        };
        return new Variable(place.layout(), place.flag() < 0 ? "false" : longAt(place.flag()) + " != 0L", parts);
    }

    private void store(GroupLayout.Place place, Variable value) {
        if (place.inHolder()) {
            String keep = place.layout() == Layout.BYTES ? ".keepBytes(" : ".keepNested(";
            VectorCode.unlessNull(
                    context,
                    value,
                    holder(place) + ".setNull();",
                    table + keep + holder(place) + ", " + value.arguments() + ");");
            return;
        }
        if (place.flag() >= 0) {
            context.line(longAt(place.flag()) + " = " + value.isNull() + " ? 1L : 0L;");
        }
        String bits = switch (place.layout()) {
            case BOOLEAN -> value.value() + " ? 1L : 0L";
            case FLOAT, DOUBLE -> "Double.doubleToRawLongBits(" + value.value() + ")";
            case WIDE -> value.parts().get(1);
            default -> value.value();
        };
        context.line(longAt(place.index()) + " = " + bits + ";");
        if (place.layout() == Layout.WIDE) {
            context.line(longAt(place.index() + 1) + " = " + value.value() + ";");
        }
    }

    private String longAt(int index) {
        return rows + "[" + base + " + " + index + "]";
    }

    private String holder(GroupLayout.Place place) {
        return table + ".holders[" + group + " * " + grouping.layout.holders + " + " + place.index() + "]";
    }
}
