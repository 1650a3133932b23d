package dev.sinter;

import dev.sinter.coercion.Coercion;
import dev.sinter.expression.Attribute;
import dev.sinter.result.RowCursor;
import dev.sinter.text.Names;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.MapType;
import dev.sinter.types.Schema;
import dev.sinter.types.StructField;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The steps that fit a Dataset to a schema, or turn it on its side. */
final class Reshaping {
    private static final int MOST_TRANSPOSED_ROWS = 500;

    private Reshaping() {}

    static DataFrame to(DataFrame frame, StructType target) {
        List<Attribute> columns = frame.plan.output();
        return frame.select(matched(RowCursor.schemaOf(frame.plan), i -> Column.of(columns.get(i)), target, ""));
    }

    private static Column[] matched(Schema source, IntFunction<Column> values, StructType target, String path) {
        List<Column> columns = new ArrayList<>();
        for (StructField field : target.fields()) {
            boolean present =
                    source.fields().stream().anyMatch(each -> each.name().equalsIgnoreCase(field.name()));
            if (!present && field.nullable()) {
                columns.add(Functions.lit(null).cast(field.dataType()).as(field.name()));
            } else {
                int position = source.indexOf(field.name());
                columns.add(converted(
                                values.apply(position),
                                source.field(position).type(),
                                field.dataType(),
                                path + field.name())
                        .as(field.name()));
            }
        }
        return columns.toArray(new Column[0]);
    }

    private static Column converted(Column value, DataType from, DataType to, String path) {
        if (from.equals(to)) {
            return value;
        } else if (from instanceof StructType source && to instanceof StructType target) {
            Column[] fields = matched(
                    source.toSchema(), i -> value.getField(source.field(i).name()), target, path + ".");
            return Functions.when(value.isNotNull(), Functions.struct(fields));
        } else if (from instanceof ArrayType source && to instanceof ArrayType target) {
            return Functions.transform(value, element -> converted(element, source.element(), target.element(), path));
        } else if (from instanceof MapType source && to instanceof MapType target) {
            Column keyed =
                    Functions.transform_keys(value, (key, item) -> converted(key, source.key(), target.key(), path));
            return Functions.transform_values(
                    keyed, (key, item) -> converted(item, source.value(), target.value(), path));
        } else if (!Coercion.canStore(from, to)) {
            throw new SinterException(
                            "42K09",
                            Names.quote(path) + " is " + from.sql() + ", and becomes " + to.sql() + " only by a cast")
                    .named("INVALID_COLUMN_OR_FIELD_DATA_TYPE");
        }
        return value.cast(to);
    }

    /** Runs the query, since its rows name the columns. */
    static DataFrame transpose(DataFrame frame, Column index) {
        DataFrame rest = frame.drop(index);
        String[] names = rest.columns();
        Column cells =
                Functions.array(rest.plan.output().stream().map(Column::of).toArray(Column[]::new));
        DataFrame listed = frame.select(index.as("index"), cells.as("cells"))
                .filter(Functions.col("index").isNotNull())
                .orderBy("index")
                .select(Functions.col("index").cast(AtomicType.STRING), Functions.col("cells"));
        List<Row> rows = listed.takeAsList(MOST_TRANSPOSED_ROWS + 1);
        if (rows.size() > MOST_TRANSPOSED_ROWS) {
            throw new SinterException("54006", "transpose takes at most " + MOST_TRANSPOSED_ROWS + " rows");
        }
        DataType type = listed.plan.output().get(1).type().children().get(0);
        List<StructField> fields = new ArrayList<>(List.of(new StructField("key", AtomicType.STRING, false)));
        rows.forEach(row -> fields.add(new StructField(Objects.requireNonNull(row.getString(0)), type, true)));
        List<Row> turned = new ArrayList<>();
        for (String name : names) {
            List<@Nullable Object> values = new ArrayList<>(List.of(name));
            rows.forEach(
                    row -> values.add(Objects.requireNonNull(row.getList(1)).get(turned.size())));
            turned.add(RowFactory.create(values.toArray()));
        }
        return frame.session.createDataFrame(turned, new StructType(fields.toArray(new StructField[0])));
    }
}
