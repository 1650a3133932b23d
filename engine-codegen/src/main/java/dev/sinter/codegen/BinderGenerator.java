package dev.sinter.codegen;

import dev.sinter.context.Cancellation;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Invocation;
import dev.sinter.expression.lambda.Binder;
import dev.sinter.types.ArrayType;
import dev.sinter.types.DataType;
import dev.sinter.types.Layout;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.ElementSorter;
import dev.sinter.vector.FoldState;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.List;

/** Emits a {@link Binder} as a loop whose body is the code of the binder's body, with its variables in locals. */
final class BinderGenerator {
    /** The locals that describe one array: the vector of its elements, and their range in it. */
    private record Elements(Layout layout, String vector, String start, String count) {
        Variable at(String position) {
            return VectorCode.element(layout, true, vector, position);
        }
    }

    private final CodegenContext context;
    private final ExpressionGenerator expressions;
    private final Binder binder;
    private final Binder.Body body;
    private final List<Variable> inputs = new ArrayList<>();

    BinderGenerator(CodegenContext context, ExpressionGenerator expressions, Binder binder) {
        this.context = context;
        this.expressions = expressions;
        this.binder = binder;
        this.body = binder.open();
    }

    Variable generate() {
        Variable result = null;
        int depth = 0;
        for (Expression input : binder.inputs()) {
            Variable value = expressions.value(input);
            if (value.nullable() && binder.propagatesNull(inputs.size())) {
                result = result != null ? result : context.declare(binder.type().layout(), true);
                context.line("if (!" + value.isNull() + ") {");
                depth++;
            }
            inputs.add(value);
        }
        Variable value = switch (binder.form()) {
            case LET -> evaluateBody(inputs);
            case COLLECT -> collect();
            case FOLD, FOLD_UNTIL_TRUE -> fold();
            case SORT -> sort();
        };
        if (result == null) {
            return value;
        }
        context.assign(result, value);
        context.lines("}\n".repeat(depth));
        return result;
    }

    private Variable collect() {
        List<Elements> arrays = new ArrayList<>();
        String longest = "";
        for (int i = 0; i < inputs.size(); i++) {
            arrays.add(elements(i));
            String own = arrays.get(i).count();
            longest = i == 0 ? own : context.local(int.class, "count", "Math.max(" + longest + ", " + own + ")");
        }
        DataType type = binder.type();
        String create = "(" + context.type(ArrayVector.class) + ") new " + context.type(Value.class)
                + "(evaluation()).ownVector(" + context.referenceAs(DataType.class, worker -> type) + ")";
        String collected = context.field(ArrayVector.class, "collected", create);
        context.line(collected + ".reset(" + longest + ");");
        String target = elementVector(body.value().type().layout(), collected);
        String index = openLoop(longest, "");
        List<Variable> variables = new ArrayList<>();
        for (Elements array : arrays) {
            variables.add(element(array, index, arrays.size() > 1));
        }
        variables.add(Variable.of(Layout.INT, index));
        VectorCode.write(context, target, index, evaluateBody(variables));
        context.line("}");
        return context.copy(new Variable(Layout.NESTED, Variable.NEVER, List.of(collected, "0")), "value");
    }

    private Variable fold() {
        Elements array = elements(0);
        Layout layout = binder.type().layout();
        Variable state = context.declare(layout, true);
        context.assign(state, inputs.get(1));
        boolean stops = binder.form() == Binder.Form.FOLD_UNTIL_TRUE;
        String index = openLoop(array.count(), stops ? " && !" + state.isTrue() : "");
        // The body's value may be an expression over the state's locals, which are assigned one at a time.
        Variable next = context.copy(evaluateBody(List.of(state, element(array, index, false))), "next");
        if (layout == Layout.BYTES || layout == Layout.NESTED) {
            String keeper = instance(FoldState.class, "state", "evaluation()");
            context.when("!" + next.isNull(), () -> {
                String kept = context.local(Value.class, "kept", keeper + ".keep(" + next.arguments() + ")");
                context.assign(next.notNull(), Variable.inHolder(layout, kept));
            });
        }
        context.assign(state, next);
        context.line("}");
        return state;
    }

    private Variable sort() {
        Elements array = elements(0);
        String sorted = instance(Value.class, "sorted", "evaluation()");
        String sorter = instance(ElementSorter.class, "sorter", sorted);
        context.line(sorter + ".start(" + inputs.get(0).arguments() + ");");
        context.line("while (" + sorter + ".next()) {");
        poll("(" + sorter + ".left & 1023) == 1023");
        Variable comparison = evaluateBody(List.of(
                context.copy(array.at(sorter + ".left"), "left"), context.copy(array.at(sorter + ".right"), "right")));
        context.line(sorter + ".answer(" + comparison.isNull() + ", " + comparison.value() + ");");
        context.line("}");
        context.line(sorter + ".finish(" + sorted + ");");
        return context.copy(Variable.inHolder(Layout.NESTED, sorted), "value");
    }

    private Variable evaluateBody(List<Variable> variables) {
        for (int i = 0; i < variables.size(); i++) {
            context.bind(body.variables().get(i), variables.get(i));
        }
        return expressions.value(body.value());
    }

    /** Returns the name of the index. */
    private String openLoop(String count, String furtherCondition) {
        String index = context.name("index");
        context.line(
                "for (int " + index + " = 0; " + index + " < " + count + furtherCondition + "; " + index + "++) {");
        poll("(" + index + " & 1023) == 1023");
        return index;
    }

    /** One row can take hours: a long loop polls now and then, and one with a slow body in every round. */
    private void poll(String nowAndThen) {
        String cancellation = context.reference(
                Cancellation.class, "cancellation", worker -> worker.query().cancellation());
        boolean slow = body.value().exists(BinderGenerator::mayBeSlow);
        context.when(slow ? "true" : nowAndThen, () -> context.line(cancellation + ".check();"));
    }

    private Variable element(Elements array, String index, boolean mayHaveEnded) {
        Variable stored = array.at(context.local(int.class, "position", array.start() + " + " + index));
        if (!mayHaveEnded) {
            return context.copy(stored, "element");
        }
        Variable element = context.declare(array.layout(), true);
        context.when(index + " < " + array.count(), () -> context.assign(element, stored));
        return element;
    }

    private Elements elements(int input) {
        Variable value = inputs.get(input);
        Layout layout = ((ArrayType) binder.child(input).type()).element().layout();
        String array =
                context.local(ArrayVector.class, "array", "(" + context.type(ArrayVector.class) + ") " + value.value());
        String row = "[" + value.parts().get(1) + "]";
        return new Elements(
                layout,
                elementVector(layout, array),
                context.local(int.class, "start", array + ".starts" + row),
                context.local(int.class, "count", array + ".lengths" + row));
    }

    private String elementVector(Layout layout, String array) {
        Class<?> type = ColumnVector.classOf(layout);
        return context.local(type, "elements", "(" + context.type(type) + ") " + array + ".elements");
    }

    private String instance(Class<?> type, String hint, String argument) {
        return context.field(type, hint, "new " + context.type(type) + "(" + argument + ")");
    }

    private static boolean mayBeSlow(Expression node) {
        return node instanceof Binder
                || (node instanceof Invocation call
                        && (call.implementation().userCode() != null
                                || call.implementation().resultInHolder()
                                || (!call.children().isEmpty()
                                        && call.child(0).type().layout() == Layout.NESTED)));
    }
}
