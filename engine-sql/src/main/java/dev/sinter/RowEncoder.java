package dev.sinter;

import dev.sinter.encoding.Encoding;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.result.RowCursor;
import dev.sinter.types.StructType;
import java.util.function.Supplier;

/** Gives the rows of any query as {@link Row}s. */
final class RowEncoder extends Encoder<Row> {
    static final RowEncoder INSTANCE = new RowEncoder();

    private RowEncoder() {}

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
