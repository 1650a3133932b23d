package dev.sinter;

import dev.sinter.analysis.unresolved.UnresolvedAttribute;
import dev.sinter.analysis.unresolved.UnresolvedLambda;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Turns a Java lambda over columns into a SQL lambda, by calling it once. */
final class Lambdas {
    /** Each variable has a name of its own, so that it hides neither a column nor an outer lambda's variable. */
    private static final AtomicLong VARIABLES = new AtomicLong();

    private Lambdas() {}

    static Column of(Function<Column, Column> function) {
        return lambda(1, variables -> function.apply(variables.get(0)));
    }

    static Column of(BiFunction<Column, Column, Column> function) {
        return lambda(2, variables -> function.apply(variables.get(0), variables.get(1)));
    }

    static Column of(Functions.TernaryFunction function) {
        return lambda(3, variables -> function.apply(variables.get(0), variables.get(1), variables.get(2)));
    }

    private static Column lambda(int count, Function<List<Column>, Column> body) {
        List<String> names = new ArrayList<>();
        List<Column> variables = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            String name = "lambda#" + VARIABLES.incrementAndGet();
            names.add(name);
            variables.add(Column.of(new UnresolvedAttribute(List.of(name))));
        }
        return Column.of(new UnresolvedLambda(names, body.apply(variables).operand()));
    }
}
