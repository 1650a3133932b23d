package dev.sinter.files.parquet.write;

import dev.sinter.SinterException;
import dev.sinter.files.parquet.column.ReadOptions;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.NestedVector;
import dev.sinter.vector.Value;

/**
 * Files are written only in today's calendar. A write that asks for the old one succeeds as long as the two agree on all
 * of its values, which they do for dates from 1582-10-15 and for timestamps from 1900.
 */
final class OldTimes {
    private OldTimes() {}

    static void refuse(ColumnVector vector, int from, int count) {
        if (!holdsTimes(vector.type)) {
            return;
        }
        Value time = new Value();
        for (int row = from; row < from + count; row++) {
            if (vector.isNull(row)) {
                continue;
            }
            if (vector instanceof NestedVector nested) {
                for (ColumnVector child : nested.children) {
                    refuse(child, nested.start(row), nested.length(row));
                }
            } else if (vector.read(row, time).low
                    < (vector.type == AtomicType.DATE
                            ? ReadOptions.FIRST_SHARED_DAY
                            : ReadOptions.FIRST_SHARED_MICROS)) {
                throw SinterException.unsupported(
                        "writing a date before 1582-10-15 or a timestamp before 1900 to Parquet while a rebase mode is LEGACY or EXCEPTION; set it to CORRECTED");
            }
        }
    }

    private static boolean holdsTimes(DataType type) {
        boolean holds = type == AtomicType.DATE || type == AtomicType.TIMESTAMP;
        for (DataType part : type.children()) {
            holds |= holdsTimes(part);
        }
        return holds;
    }
}
