package dev.sinter.jdbc;

import dev.sinter.load.ColumnWriter;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.vector.ColumnVector;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One parameter's values in a batch of inserts. Each type in which values are given has a vector, which is NULL in the
 * other rows, so that every value later gets the cast that it would get by itself.
 */
final class BatchColumn {
    private final Map<DataType, Lane> lanes = new LinkedHashMap<>();
    private @Nullable Lane last;
    private @Nullable Class<?> lastClass;

    private record Lane(ColumnVector vector, ColumnWriter writer) {
        void padTo(int rows) {
            while (vector.size < rows) {
                vector.appendNull();
            }
        }
    }

    void set(int row, Object value) {
        Lane lane = last;
        if (lane == null || !(value.getClass() == lastClass || fitsDecimals(value, lane.vector().type))) {
            lane = lanes.computeIfAbsent(laneType(value), BatchColumn::newLane);
            last = lane;
            lastClass = ArgumentTypes.decidesType(value.getClass()) ? value.getClass() : null;
        }
        lane.padTo(row);
        lane.writer().appendObject(value);
    }

    List<ColumnVector> finish(int rows) {
        List<ColumnVector> vectors = new ArrayList<>();
        for (Lane lane : lanes.values()) {
            lane.padTo(rows);
            vectors.add(lane.vector());
        }
        return vectors;
    }

    private static boolean fitsDecimals(Object value, DataType type) {
        return value instanceof BigDecimal number
                && type instanceof DecimalType decimal
                && number.scale() == decimal.scale()
                && number.precision() <= decimal.precision();
    }

    /** A decimal's precision has no effect on its casts. Its scale has, on its text. */
    private static DataType laneType(Object value) {
        DataType type = ArgumentTypes.of(value);
        if (type instanceof DecimalType decimal) {
            boolean narrow = decimal.precision() <= DecimalType.MAX_LONG_PRECISION;
            return new DecimalType(
                    narrow ? DecimalType.MAX_LONG_PRECISION : DecimalType.MAX_PRECISION, decimal.scale());
        }
        return type;
    }

    private static Lane newLane(DataType type) {
        ColumnVector vector = ColumnVector.of(type, 16);
        return new Lane(vector, ArgumentTypes.writer(vector));
    }
}
