package dev.sinter;

import dev.sinter.encoding.Encoding;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.result.RowCursor;
import dev.sinter.types.StructType;
import java.util.function.Supplier;

/** Gives the rows of any query as {@link Row}s. Programs for Spark 3 write {@code RowEncoder.apply(schema)}. */
public final class RowEncoder extends Encoder<Row> {
    static final RowEncoder INSTANCE = new RowEncoder();

    private RowEncoder() {}

    /** The same as {@link Encoders#row}. */
    public static Encoder<Row> apply(StructType schema) {
        return Encoders.row(schema);
    }

    /** The same as {@link Encoders#row}. */
    public static Encoder<Row> encoderFor(StructType schema) {
        return Encoders.row(schema);
    }

    @Override
    Class<Row> type() {
        return Row.class;
    }

    @Override
    Encoding encoding() {
        throw SinterException.internal("rows have columns only together with a plan");
    }

    @Override
    Encoder<Row> withColumnsOf(LogicalPlan analyzed, boolean javaTime) {
        return Encoders.row(StructType.of(RowCursor.schemaOf(analyzed)), javaTime);
    }

    @Override
    Supplier<Row> reader(RowCursor cursor) {
        return () -> Actions.row(cursor);
    }
}
