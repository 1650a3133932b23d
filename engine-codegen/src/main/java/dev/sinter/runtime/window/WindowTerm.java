package dev.sinter.runtime.window;

import dev.sinter.aggregate.Accumulator;
import dev.sinter.aggregate.ObjectAccumulator;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.WindowFunction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that a window computes for each row. Its expressions read the columns of the window's input. */
public sealed interface WindowTerm {
    /** The columns that it adds. */
    List<Attribute> columns();

    /** A function of the row's place in its partition. {@code parts} is the argument of NTILE. */
    record Ranking(WindowFunction.Kind kind, int parts, Attribute column) implements WindowTerm {
        @Override
        public List<Attribute> columns() {
            return List.of(column);
        }
    }

    /** The value of a column so many rows later, or NULL if that is outside the partition. */
    record Shift(Attribute source, long offset, Attribute column) implements WindowTerm {
        @Override
        public List<Attribute> columns() {
            return List.of(column);
        }
    }

    /**
     * The value of a column in one row of a frame, or NULL if the frame has no such row.
     *
     * @param place 1 for the frame's first row, and -1 for its last
     * @param skipsNulls whether only rows with a value are counted
     */
    record Nth(Attribute source, WindowFrame frame, long place, boolean skipsNulls, Attribute column)
            implements WindowTerm {
        @Override
        public List<Attribute> columns() {
            return List.of(column);
        }
    }

    /**
     * The slots of an accumulator after it has taken the rows of a frame.
     *
     * @param rowState if the accumulator {@link #isOneLong}, the input column with its state after that row alone
     */
    record Framed(
            Accumulator accumulator,
            WindowFrame frame,
            @Nullable Attribute rowState) implements WindowTerm {
        /** Whether an accumulator is one number, which the window can merge without the interpreter. */
        public static boolean isOneLong(Accumulator accumulator) {
            return LongFold.Step.of(accumulator) != null;
        }

        @Override
        public List<Attribute> columns() {
            List<Attribute> columns = new ArrayList<>();
            for (Accumulator.Slot slot : accumulator.slots()) {
                columns.add(slot.current());
            }
            return columns;
        }
    }

    /** The result of an imperative aggregate over the rows of a frame. */
    record Imperative(ObjectAccumulator accumulator, WindowFrame frame) implements WindowTerm {
        @Override
        public List<Attribute> columns() {
            return List.of(accumulator.result());
        }
    }
}
