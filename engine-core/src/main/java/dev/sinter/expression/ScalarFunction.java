package dev.sinter.expression;

import dev.sinter.types.DataType;
import java.util.List;

/** A resolved scalar function. Two that compute the same must be equal, or calls of them are not shared. */
public interface ScalarFunction {
    String name();

    /** The method for these arguments. It is asked again when they change, so it can prepare those that are literals. */
    Implementation implement(List<Expression> arguments, DataType result);

    /** Bounds on an integer result, from bounds on the arguments. The NULL flag of the answer is ignored. */
    default Domain bounds(List<Domain> arguments, DataType result) {
        return Domain.of(result);
    }

    /** False for a function that may give another result each time, whatever its method says. */
    default boolean deterministic() {
        return true;
    }

    /** Whether a call costs so much that it pays to evaluate it for a dictionary's entries, even if it takes NULLs. */
    default boolean isCostly() {
        return false;
    }

    /** Whether it is best called for many rows at once, and is too dear to call twice for one. */
    default boolean isBatched() {
        return false;
    }

    /** Whether a call on constants may be evaluated while planning. */
    default boolean folds() {
        return true;
    }

    /** The position of the field that it reads from a struct, or from each of an array of structs; otherwise -1. */
    default int field() {
        return -1;
    }

    /** Whether it makes a struct whose fields are its arguments. */
    default boolean buildsStruct() {
        return false;
    }

    /** A call in SQL, given its arguments in SQL. */
    default String render(List<String> arguments) {
        return name() + "(" + String.join(", ", arguments) + ")";
    }

    /** A function that always runs the same method. */
    record Fixed(String name, Implementation implementation) implements ScalarFunction {
        @Override
        public Implementation implement(List<Expression> arguments, DataType result) {
            return implementation;
        }
    }
}
