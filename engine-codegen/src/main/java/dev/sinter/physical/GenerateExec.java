package dev.sinter.physical;

import dev.sinter.codegen.CodegenContext;
import dev.sinter.codegen.CodegenSupport;
import dev.sinter.codegen.Downstream;
import dev.sinter.codegen.Producer;
import dev.sinter.codegen.Variable;
import dev.sinter.codegen.VectorCode;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Domain;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Facts;
import dev.sinter.expression.Literal;
import dev.sinter.interpreter.Evaluator;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.plan.Generate;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.runtime.WorkerContext;
import dev.sinter.types.Layout;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.MapVector;
import dev.sinter.vector.RangeVector;
import dev.sinter.vector.StructVector;
import dev.sinter.vector.Value;
import dev.sinter.volcano.RowIterator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gives some columns of each row once for each element of a collection, which is read where it lies. */
public final class GenerateExec extends PhysicalPlan implements CodegenSupport {
    private static final int POLL_MASK = 0xFFF;

    private final Expression collection;
    private final Generate.Generated generated;
    private final Expression condition;
    private final boolean outer;
    private final List<Attribute> passed;

    /** As {@link Generate}; {@code passed} are the input's columns that the output begins with. */
    public GenerateExec(
            Expression collection,
            Generate.Generated generated,
            Expression condition,
            boolean outer,
            List<Attribute> passed,
            PhysicalPlan child) {
        super(
                List.of(child),
                LogicalPlan.concat(passed, generated.all()),
                child.facts().and(new Facts(Map.of(generated.position(), new Domain(0, Integer.MAX_VALUE, outer)))));
        this.collection = collection;
        this.generated = generated;
        this.condition = condition;
        this.outer = outer;
        this.passed = passed;
    }

    /** The vector that holds one of the generated parts for all elements. Generated code calls it. */
    public static ColumnVector part(ColumnVector collections, boolean spreadsFields, int index) {
        if (collections instanceof MapVector maps) {
            return index == 0 ? maps.keys : maps.values;
        }
        ColumnVector elements = ((ArrayVector) collections).elements;
        return spreadsFields ? ((StructVector) elements).fields[index] : elements;
    }

    @Override
    public boolean multiplies() {
        return true;
    }

    @Override
    public Producer produce(CodegenContext context, Downstream downstream) {
        return produceFrom(child(0), context, downstream.multiplied(() -> doConsume(context, downstream)));
    }

    /** An outer generator takes one more turn, for its row of NULLs, so that the code downstream is emitted once. */
    private void doConsume(CodegenContext context, Downstream downstream) {
        Variable value = context.evaluate(collection);
        String ranges = "((" + context.type(RangeVector.class) + ") " + value.value() + ")";
        String at = "[" + value.parts().get(1) + "]";
        String unlessNull = value.nullable() ? value.isNull() + " ? 0 : " : "";
        String start = context.local(int.class, "start", unlessNull + ranges + ".starts" + at);
        String count = context.local(int.class, "count", unlessNull + ranges + ".lengths" + at);
        String index = context.name("index");
        String turns = context.field(int.class, "turns", "0");
        String cancellation = context.reference(
                Cancellation.class, "cancellation", worker -> worker.query().cancellation());

        context.when(outer ? "true" : count + " > 0", () -> {
            // Left to their first use, these would be computed again for each element.
            passed.forEach(context::evaluate);
            String matched = outer ? context.local(boolean.class, "matched", "false") : "";
            String more = index + " < " + count;
            context.code("""
                    for (int $index = 0; ($more)$wanted; $index++) {
                    if ((++$turns & $mask) == 0) {
                    $cancellation.check();
                    }
                    $consume
                    }
                    """)
                    .with("index", index)
                    .with("more", outer ? more + " || !" + matched : more)
                    .with("wanted", downstream.andWanted())
                    .with("turns", turns)
                    .with("mask", POLL_MASK)
                    .with("cancellation", cancellation)
                    .body("consume", () -> {
                        if (outer) {
                            String filler = context.local(boolean.class, "filler", index + " == " + count);
                            bindElement(context, value.value(), start, index, filler);
                            consumeOuter(context, downstream, filler, matched);
                        } else {
                            bindElement(context, value.value(), start, index, null);
                            context.filter(condition, downstream::consume);
                        }
                    })
                    .emit();
        });
    }

    private void consumeOuter(CodegenContext context, Downstream downstream, String filler, String matched) {
        String kept = "true";
        if (!condition.equals(Literal.TRUE)) {
            String met = context.local(boolean.class, "kept", filler);
            context.when("!" + filler, () -> context.filter(condition, () -> context.line(met + " = true;")));
            kept = met;
        }
        context.when(kept, () -> {
            context.line(matched + " = true;");
            downstream.consume();
        });
    }

    private void bindElement(
            CodegenContext context, String collections, String start, String index, @Nullable String filler) {
        Variable position = Variable.of(Layout.INT, index);
        context.bind(generated.position(), filler == null ? position : position.withNull(filler));
        for (int i = 0; i < generated.parts().size(); i++) {
            Attribute column = generated.parts().get(i);
            Layout layout = column.type().layout();
            String arguments = collections + ", " + generated.spreadsFields() + ", " + i;
            Supplier<Variable> read = () -> {
                Class<?> type = ColumnVector.classOf(layout);
                String vector = context.local(
                        type,
                        "part",
                        "(" + context.type(type) + ") " + context.type(GenerateExec.class) + ".part(" + arguments
                                + ")");
                return VectorCode.element(layout, true, vector, "(" + start + " + " + index + ")");
            };
            context.bindLazily(column, () -> {
                if (filler == null) {
                    return context.copy(read.get(), "element");
                }
                Variable element = context.declare(layout, true);
                context.when("!" + filler, () -> context.assign(element, read.get()));
                return element;
            });
        }
    }

    @Override
    public RowIterator rows(WorkerContext worker) {
        return new Rows(worker);
    }

    private final class Rows extends RowIterator.Unary {
        private final Cancellation cancellation;
        private final Evaluator source;
        private final Evaluator test;
        private final int[] passedPositions = child(0).positionsOf(passed);
        private final int inputWidth = child(0).output().size();
        private final Value[] added = Value.row(generated.all().size());
        private final Value[] tested = new Value[inputWidth + added.length];
        private final Value[] result = new Value[output().size()];
        private Value current = new Value();
        private int start;
        private int count;
        private int index;
        private boolean owesFiller;
        private int turns;

        Rows(WorkerContext worker) {
            super(worker.rows(child(0)));
            source = new Interpreter(child(0).output(), worker.query()).bind(collection);
            test = new Interpreter(LogicalPlan.concat(child(0).output(), generated.all()), worker.query())
                    .bindCondition(condition);
            cancellation = worker.query().cancellation();
            System.arraycopy(added, 0, tested, inputWidth, added.length);
            System.arraycopy(added, 0, result, passed.size(), added.length);
        }

        @Override
        public void open(int morsel) {
            super.open(morsel);
            count = 0;
            owesFiller = false;
        }

        @Override
        public Value @Nullable [] next() {
            do {
                while (index < count) {
                    readElement();
                    if (test.evaluate(tested).isTrue()) {
                        owesFiller = false;
                        return result;
                    }
                }
                if (owesFiller) {
                    owesFiller = false;
                    for (Value column : added) {
                        column.setNull();
                    }
                    return result;
                }
            } while (nextCollection());
            return null;
        }

        private void readElement() {
            if ((++turns & POLL_MASK) == 0) {
                cancellation.check();
            }
            for (int i = 1; i < added.length; i++) {
                part(current.vector, generated.spreadsFields(), i - 1).read(start + index, added[i]);
            }
            added[0].setLong(index++);
        }

        private boolean nextCollection() {
            Value[] row = input.next();
            if (row == null) {
                return false;
            }
            System.arraycopy(row, 0, tested, 0, inputWidth);
            for (int i = 0; i < passedPositions.length; i++) {
                result[i] = row[passedPositions[i]];
            }
            current = source.evaluate(row);
            start = current.isNull ? 0 : ((RangeVector) current.vector).starts[current.position];
            count = current.isNull ? 0 : ((RangeVector) current.vector).lengths[current.position];
            index = 0;
            owesFiller = outer;
            return true;
        }
    }

    @Override
    protected PhysicalPlan rebuild(List<PhysicalPlan> children) {
        return new GenerateExec(collection, generated, condition, outer, passed, children.get(0));
    }

    @Override
    public String describe() {
        return "Generate " + (outer ? "OUTER " : "") + collection + " AS " + generated.all()
                + (condition.equals(Literal.TRUE) ? "" : ", " + condition);
    }
}
