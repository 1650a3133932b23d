package dev.sinter.physical.aggregate;

import dev.sinter.aggregate.Accumulator;
import dev.sinter.aggregate.ObjectAccumulator;
import dev.sinter.codegen.CodegenContext;
import dev.sinter.codegen.LoopInput;
import dev.sinter.codegen.Variable;
import dev.sinter.codegen.VectorCode;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.physical.PhysicalPlan;
import dev.sinter.runtime.aggregate.AggregationSpec;
import dev.sinter.runtime.aggregate.GroupLayout;
import dev.sinter.runtime.aggregate.GroupLookup;
import dev.sinter.runtime.aggregate.Grouping;
import dev.sinter.runtime.aggregate.ObjectStates;
import dev.sinter.runtime.aggregate.WideKeys;
import dev.sinter.types.Layout;
import dev.sinter.vector.ColumnVector;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Emits the code that adds the current row to a table of groups. */
final class GroupUpdateCode {
    private final CodegenContext context;
    private final Grouping grouping;
    private final AggregationSpec aggregation;
    private final PhysicalPlan input;
    private final String table;
    private final List<String> keyVectors = new ArrayList<>();

    private String group = "0";
    private String rows = "";
    private String base = "0";

    GroupUpdateCode(CodegenContext context, Grouping grouping, PhysicalPlan input, String table) {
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
        fillInputs(inputs, states);
        context.line(states + ".take(" + group + ");");
    }

    /** Sets the holders in an object's array {@code inputs}. */
    private void fillInputs(List<? extends Expression> inputs, String object) {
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
            String holder = object + ".inputs[" + i + "]";
            VectorCode.unlessNull(context, value, holder + ".setNull();", holder + setter + value.arguments() + ");");
        }
    }

    private void findGroup() {
        group = context.name("group");
        LoopInput loop = context.loopInput();
        int[] positions = loop != null && grouping.gainsByBatches() ? loop.positionsOf(aggregation.keys()) : null;
        if (loop != null && positions != null && input.keepsManyRows()) {
            String arguments = context.referenceAs(int[].class, worker -> positions);
            String lookup = context.field(GroupLookup.class, "lookup", table + ".newLookup(" + arguments + ")");
            String found = context.beforeLoop(
                    () -> context.local(int[].class, "found", lookup + ".of(" + loop.cursor() + ")"));
            context.line("int " + group + " = " + found + "[" + loop.row() + "];");
            context.when(group + " < 0", () -> findOrInsert(group));
        } else if (grouping.shortcutRange != null) {
            findByShortcut();
        } else {
            findOrInsert("int " + group);
        }
        rows = context.local(long[].class, "groupRows", table + ".rows");
        base = context.local(int.class, "base", group + " * " + grouping.layout.stride);
        if (aggregation.mode() == AggregationSpec.Mode.PARTIAL && grouping.search == Grouping.Search.HASHED) {
            context.line(table + ".rowsSeen++;");
        }
    }

    private void findByShortcut() {
        String first = context.evaluate(aggregation.keys().get(0)).value();
        context.code("""
                int $group = $alone ? $table.shortcut($first) : -1;
                if ($group < 0) {
                  $find
                  if ($alone) {
                    $table.noteShortcut($first, $group);
                  }
                }
                """)
                .with("group", group)
                .with("alone", context.evaluate(aggregation.keys().get(1)).isNull())
                .with("table", table)
                .with("first", first)
                .body("find", () -> findOrInsert(group))
                .emit();
    }

    /** {@code target} is the group's local, or its declaration. */
    private void findOrInsert(String target) {
        boolean wide = grouping.hasWideKeys();
        String finder = wide ? context.field(WideKeys.class, "wideKeys", table + ".newWideKeys()") : table;
        if (wide) {
            fillInputs(aggregation.keys(), finder);
        }
        String packedKey = wide ? "" : context.evaluate(grouping.packedKey).value();
        context.code("""
                $target = $finder.$find($packedKey);
                $checkKeys
                if ($group < 0) {
                  $group = $finder.insert($packedKey);
                  $storeKeys
                }
                """)
                .with("target", target)
                .with("group", group)
                .with("finder", finder)
                .with("find", grouping.search.method)
                .with("packedKey", packedKey)
                .body("checkKeys", this::checkKeys)
                .body("storeKeys", this::storeKeys)
                .emit();
    }

    private void checkKeys() {
        if (grouping.sameKeys instanceof Literal || grouping.hasWideKeys()) {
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
                        Variable stored = VectorCode.element(
                                key.type().layout(), input.facts().nullable(key), keyVectors.get(i), group);
                        context.bindLazily(grouping.storedKeys.get(i), () -> context.copy(stored, "storedKey"));
                    }
                    context.filter(grouping.sameKeys, () -> context.line(same + " = true;"));
                })
                .emit();
    }

    private void storeKeys() {
        List<Attribute> stored = aggregation.stored();
        for (int i = grouping.hasWideKeys() ? aggregation.keys().size() : 0; i < keyVectors.size(); i++) {
            VectorCode.write(context, keyVectors.get(i), group, context.evaluate(stored.get(i)));
        }
    }

    private void update(List<GroupLayout.Place> places) {
        IdentityHashMap<GroupLayout.Place, Variable> registers = new IdentityHashMap<>();
        List<Accumulator.Slot> slots = new ArrayList<>();
        for (GroupLayout.Place place : places) {
            slots.add(place.slot());
        }
        Expression replaces = aggregation.replacementOf(slots);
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
            Variable loaded = current;
            if (replaces != null && place.inHolder()) {
                context.bindLazily(place.slot().current(), () -> context.copy(loaded, "slot"));
            } else {
                context.bind(place.slot().current(), context.copy(loaded, "slot"));
            }
        }
        if (replaces == null) {
            assign(places, aggregation::stepOf, registers);
        } else {
            context.filter(replaces, () -> assign(places, aggregation::replacedBy, registers));
        }
    }

    private void assign(
            List<GroupLayout.Place> places,
            Function<Accumulator.Slot, Expression> step,
            IdentityHashMap<GroupLayout.Place, Variable> registers) {
        List<Variable> values = new ArrayList<>();
        for (GroupLayout.Place place : places) {
            values.add(context.evaluate(step.apply(place.slot())));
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
