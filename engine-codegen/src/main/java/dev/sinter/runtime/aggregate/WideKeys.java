package dev.sinter.runtime.aggregate;

import dev.sinter.runtime.key.KeyCoding;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Ordering;
import dev.sinter.vector.Value;

/**
 * Finds the group of a row that has many keys, which generated code has put in holders. Code that hashes, compares and
 * copies each string by itself would take the JIT longer to compile than most such queries take to run.
 */
public final class WideKeys {
    public final Value[] inputs;

    private final GroupTable table;
    private final KeyCoding coding;
    private final Value stored = new Value();
    private long hash;

    WideKeys(GroupTable table, KeyCoding coding, int count) {
        this.table = table;
        this.coding = coding;
        inputs = Value.row(count);
    }

    /** The group of the inputs, or -1. */
    public int find() {
        hash = coding.hash(inputs);
        int group = table.find(hash);
        while (group >= 0 && !matches(group)) {
            group = table.findAfter(group);
        }
        return group;
    }

    /** Adds the group that was not found. */
    public int insert() {
        int group = table.insert(hash);
        table.keys.setSize(group);
        for (int i = 0; i < inputs.length; i++) {
            table.keys.columns[i].append(inputs[i]);
        }
        return group;
    }

    private boolean matches(int group) {
        for (int i = 0; i < inputs.length; i++) {
            ColumnVector column = table.keys.columns[i];
            column.read(group, stored);
            if (stored.isNull != inputs[i].isNull
                    || (!stored.isNull && Ordering.compare(column.type.layout(), stored, inputs[i]) != 0)) {
                return false;
            }
        }
        return true;
    }
}
