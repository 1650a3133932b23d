package dev.sinter.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.DataFrame;
import dev.sinter.Row;
import dev.sinter.Session;
import dev.sinter.SinterException;
import dev.sinter.types.ArrayType;
import dev.sinter.types.DataType;
import dev.sinter.types.MapType;
import dev.sinter.types.StructField;
import dev.sinter.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No function gives NULL, at any depth, where the schema of its call denies one. */
class ReportedNullsTest {
    private static final int CALLS_PER_OVERLOAD = Integer.getInteger("calls", 3);

    private final List<String> faults = new ArrayList<>();
    private int checked;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void onNullsAndExtremeValues(boolean ansi) {
        FunctionRegistry registry = FunctionRegistry.builtIn();
        try (Session session =
                Session.builder().config("spark.sql.ansi.enabled", "" + ansi).build()) {
            for (String name : registry.names()) {
                Random random = new Random(name.hashCode() + (ansi ? 0 : 1));
                for (SqlFunction overload : registry.describe(name)) {
                    for (int i = 0; i < CALLS_PER_OVERLOAD; i++) {
                        boolean sized = ExtremeArgumentsTest.SIZED.contains(name);
                        check(session, name, ExtremeValues.arguments(overload.takes(), sized, random));
                    }
                }
            }
        }
        assertThat(String.join("\n", faults)).isEmpty();
        assertThat(checked).isGreaterThan(200 * CALLS_PER_OVERLOAD);
    }

    /** The arguments become columns that are nullable only where they hold NULL, and stay constants if they must. */
    private void check(Session session, String name, List<String> arguments) {
        String call = "`" + name + "`(" + String.join(", ", arguments) + ")";
        DataFrame result;
        try {
            Row values = session.sql("SELECT " + String.join(", ", arguments)).first();
            StructType columns = new StructType();
            for (int i = 0; i < values.size(); i++) {
                columns = columns.add("c" + i, strict(values.schema().field(i).type()), values.isNullAt(i));
            }
            result = session.createDataFrame(List.of(values), columns)
                    .selectExpr("`" + name + "`(" + String.join(", ", columns.fieldNames()) + ")");
        } catch (SinterException refused) {
            try {
                result = session.sql("SELECT " + call);
            } catch (SinterException refusedAgain) {
                return;
            }
        }
        StructType schema = result.schema();
        try {
            for (Row row : result.collectAsList()) {
                checked++;
                if (!conforms(row, schema, false)) {
                    faults.add(call + " gave " + row + " for " + schema);
                }
            }
        } catch (SinterException failed) {
            // An error is no NULL.
        }
    }

    private static DataType strict(DataType type) {
        if (type instanceof ArrayType array) {
            return new ArrayType(strict(array.element()), false);
        } else if (type instanceof MapType map) {
            return new MapType(strict(map.key()), strict(map.value()), false);
        } else if (type instanceof StructType struct) {
            StructType required = new StructType();
            for (StructField field : struct.fields()) {
                required = required.add(field.name(), strict(field.dataType()), false);
            }
            return required;
        }
        return type;
    }

    private static boolean conforms(@Nullable Object value, DataType type, boolean nullable) {
        if (value instanceof List<?> elements && type instanceof ArrayType array) {
            return elements.stream().allMatch(each -> conforms(each, array.element(), array.containsNull()));
        } else if (value instanceof Map<?, ?> entries && type instanceof MapType map) {
            return entries.entrySet().stream()
                    .allMatch(entry -> conforms(entry.getKey(), map.key(), false)
                            && conforms(entry.getValue(), map.value(), map.valueContainsNull()));
        } else if (value instanceof Row row && type instanceof StructType struct) {
            boolean all = true;
            for (int i = 0; i < struct.size(); i++) {
                all &= conforms(
                        row.get(i), struct.field(i).type(), struct.apply(i).nullable());
            }
            return all;
        }
        return value != null || nullable;
    }
}
