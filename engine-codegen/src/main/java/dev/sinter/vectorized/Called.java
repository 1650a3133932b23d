package dev.sinter.vectorized;

import dev.sinter.expression.Implementation;
import dev.sinter.expression.Invocation;
import dev.sinter.interpreter.InvocationEvaluator;
import dev.sinter.vector.Value;

/** The words of a method that takes and gives words but has no loop of its own. It is called for one row at a time. */
final class Called extends WordColumn {
    private final WordColumn[] arguments;
    private final Value[] holders;
    private final InvocationEvaluator method;
    private final boolean real;
    private final boolean givesNull;
    private int[] known = {};
    private boolean[] ownNulls = {};

    Called(Invocation call, BatchInterpreter owner) {
        super(owner, false);
        arguments = new WordColumn[call.passedArguments().size()];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = owner.words(call.child(i));
        }
        holders = Value.row(arguments.length);
        method = InvocationEvaluator.over(call, holders, owner.context.evaluation);
        real = !call.type().layout().isInteger();
        Implementation implementation = call.implementation();
        givesNull = implementation.takesHolder() || implementation.failsToNull();
    }

    static boolean suits(Invocation call) {
        boolean suits = holds(call.type().layout());
        for (int i = 0; suits && i < call.implementation().passed(call.children()); i++) {
            suits = call.propagatesNull(i) && holds(call.child(i).type().layout());
        }
        return suits;
    }

    @Override
    void compute(int[] rows, int count, int size) {
        StepContext context = owner.context;
        values = context.room(values, size);
        int[] open = rows;
        int left = count;
        for (WordColumn argument : arguments) {
            argument.evaluate(open, left);
            if (argument.nulls != null) {
                known = context.room(known, count);
                left = Condition.present(argument.nulls, open, left, known);
                open = known;
            }
        }
        if (nulls != null || givesNull || left < count) {
            ownNulls = context.room(ownNulls, size);
            nulls = ownNulls;
            WordLoops.fill(true, rows, count, ownNulls);
        }
        context.called(left);
        for (int i = 0; i < left; i++) {
            call(open[i]);
        }
    }

    private void call(int row) {
        for (int i = 0; i < holders.length; i++) {
            long word = arguments[i].values[row];
            holders[i].low = word;
            holders[i].real = Double.longBitsToDouble(word);
        }
        Value result = method.call();
        values[row] = real ? Double.doubleToRawLongBits(result.real) : result.low;
        if (nulls != null) {
            nulls[row] = result.isNull;
        }
    }
}
