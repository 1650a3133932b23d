package dev.sinter.interpreter;

import dev.sinter.expression.lambda.Binder;
import dev.sinter.types.DataType;
import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.ElementSorter;
import dev.sinter.vector.EvaluationContext;
import dev.sinter.vector.FoldState;
import dev.sinter.vector.Value;

/** Runs the body of a {@link Binder} as its form says. */
final class BinderEvaluator implements Evaluator {
    private static final int STEPS_OF_BODY = 256;

    private final Binder binder;
    private final DataType type;
    private final Evaluator[] inputs;
    private final Value[] inputValues;
    private final Value[] variables;
    private final Evaluator body;
    private final Value result;
    private final FoldState state;
    private final ElementSorter sorter;

    BinderEvaluator(Binder binder, Interpreter interpreter, EvaluationContext evaluation) {
        this.result = new Value(evaluation);
        this.sorter = new ElementSorter(result);
        this.state = new FoldState(evaluation);
        Binder.Body opened = binder.open();
        this.binder = binder;
        this.type = binder.type();
        this.inputs = interpreter.bindAll(binder.inputs());
        this.inputValues = Value.row(inputs.length);
        this.variables = Value.row(opened.variables().size());
        this.body = interpreter.bind(opened, variables);
    }

    @Override
    public Value evaluate(Value[] row) {
        for (int i = 0; i < inputs.length; i++) {
            inputValues[i] = inputs[i].evaluate(row);
            if (inputValues[i].isNull && binder.propagatesNull(i)) {
                return result.setNull();
            }
        }
        return switch (binder.form()) {
            case LET -> let(row);
            case COLLECT -> collect(row);
            case FOLD, FOLD_UNTIL_TRUE -> fold(row);
            case SORT -> sort(row);
        };
    }

    private Value let(Value[] row) {
        variables[0] = inputValues[0];
        return body.evaluate(row);
    }

    private Value collect(Value[] row) {
        int count = 0;
        for (Value array : inputValues) {
            count = Math.max(count, length(array));
        }
        ArrayVector collected = (ArrayVector) result.ownVector(type);
        for (int index = 0; index < count; index++) {
            for (int i = 0; i < inputs.length; i++) {
                read(inputValues[i], index, variables[i]);
            }
            result.spend(STEPS_OF_BODY);
            variables[inputs.length].setLong(index);
            collected.elements.append(body.evaluate(row));
        }
        collected.appendArray(0);
        return result.setNested(collected, 0);
    }

    private Value fold(Value[] row) {
        boolean stops = binder.form() == Binder.Form.FOLD_UNTIL_TRUE;
        variables[0] = inputValues[1];
        for (int index = 0; index < length(inputValues[0]) && !(stops && variables[0].isTrue()); index++) {
            result.spend(STEPS_OF_BODY);
            read(inputValues[0], index, variables[1]);
            variables[0] = state.keep(body.evaluate(row), type.layout());
        }
        return variables[0];
    }

    private Value sort(Value[] row) {
        ArrayVector array = (ArrayVector) inputValues[0].vector;
        sorter.start(array, inputValues[0].position);
        while (sorter.next()) {
            array.elements.read(sorter.left, variables[0]);
            array.elements.read(sorter.right, variables[1]);
            Value comparison = body.evaluate(row);
            sorter.answer(comparison.isNull, (int) comparison.low);
        }
        sorter.finish(result);
        return result;
    }

    private static int length(Value array) {
        return ((ArrayVector) array.vector).lengths[array.position];
    }

    private static void read(Value array, int index, Value out) {
        ArrayVector vector = (ArrayVector) array.vector;
        if (index < length(array)) {
            vector.elements.read(vector.starts[array.position] + index, out);
        } else {
            out.setNull();
        }
    }
}
