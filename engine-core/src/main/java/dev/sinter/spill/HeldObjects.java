package dev.sinter.spill;

import dev.sinter.memory.MemoryBudget;
import dev.sinter.vector.ObjectVector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The Java objects of a file's rows. The file holds their numbers. */
final class HeldObjects {
    /** A reference and the least that it points to: an object's true size is unknown. */
    private static final int OBJECT_BYTES = 24;

    private final MemoryBudget budget;
    private final List<@Nullable Object> objects = new ArrayList<>();
    private MemoryBudget.@Nullable Reservation memory;

    HeldObjects(MemoryBudget budget) {
        this.budget = budget;
    }

    /** Keeps some rows' objects, and returns the number of the first. */
    synchronized int add(ObjectVector vector, int from, int count) {
        if (memory == null) {
            memory = budget.reservation("a set of Java objects, which cannot spill,");
        }
        memory.grow((long) OBJECT_BYTES * count);
        for (int row = from; row < from + count; row++) {
            objects.add(vector.values[row]);
        }
        return objects.size() - count;
    }

    /** Copies objects to the rows past the vector's size. */
    synchronized void copy(int first, int count, ObjectVector into) {
        for (int i = 0; i < count; i++) {
            into.values[into.size + i] = objects.get(first + i);
        }
    }

    synchronized void release() {
        objects.clear();
        if (memory != null) {
            memory.release();
        }
    }
}
