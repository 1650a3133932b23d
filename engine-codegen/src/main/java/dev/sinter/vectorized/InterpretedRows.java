package dev.sinter.vectorized;

import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.interpreter.Evaluator;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.vector.Value;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Some expressions that the interpreter evaluates on one row of a batch at a time. */
final class InterpretedRows {
    final Evaluator[] evaluators;

    /** How many nodes they have, with each column that is read counted as one more. */
    final int nodes;

    private final BatchInterpreter owner;
    private final int[] positions;
    private final Value[] row;

    InterpretedRows(List<Expression> expressions, BatchInterpreter owner) {
        this.owner = owner;
        Set<Attribute> read = new LinkedHashSet<>();
        int count = 0;
        for (Expression expression : expressions) {
            expression.addReferences(read);
            count += BatchInterpreter.innerNodes(expression);
        }
        List<Attribute> columns = new ArrayList<>(read);
        positions = new int[columns.size()];
        for (int i = 0; i < positions.length; i++) {
            positions[i] = owner.positionOf(columns.get(i));
        }
        nodes = count + positions.length;
        row = Value.row(positions.length);
        evaluators = new Interpreter(columns, owner.context.evaluation).bindAll(expressions);
    }

    /** A row of the current batch, for the evaluators. */
    Value[] read(int position) {
        for (int i = 0; i < row.length; i++) {
            owner.column(positions[i]).read(position, row[i]);
        }
        return row;
    }
}
