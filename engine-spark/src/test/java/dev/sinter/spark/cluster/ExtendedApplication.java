package dev.sinter.spark.cluster;

import dev.sinter.Row;
import dev.sinter.RowFactory;
import dev.sinter.Session;
import dev.sinter.UserAggregate;
import dev.sinter.types.DataTypes;
import dev.sinter.types.StructType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/** A program with an aggregate, a table function and objects, of which hardly anything is declared serializable. */
final class ExtendedApplication {
    record Price(BigDecimal amount) {}

    static final class Seen {
        final Set<Long> values = new TreeSet<>();
    }

    private static final class Listing implements UserAggregate<Long, Seen, String> {
        @Override
        public Seen zero() {
            return new Seen();
        }

        @Override
        public Seen add(Seen state, Long value) {
            state.values.add(value);
            return state;
        }

        @Override
        public Seen merge(Seen left, Seen right) {
            left.values.addAll(right.values);
            return left;
        }

        @Override
        public String finish(Seen state) {
            return state.values.toString();
        }
    }

    private ExtendedApplication() {}

    static List<Row> digits(Session session) {
        session.udf().register("square", (LongUnaryOperator) x -> x * x);
        session.udf().register("listing", new Listing(), DataTypes.StringType);
        session.udf()
                .registerTableFunction(
                        "below",
                        List.of(DataTypes.LongType),
                        StructType.fromDDL("n BIGINT"),
                        call -> LongStream.range(0, call.getLong(0)).mapToObj(RowFactory::create));
        List<Price> prices = List.of(new Price(new BigDecimal("1.5")), new Price(new BigDecimal("1.500")));
        session.createDataset(prices, Price.class)
                .map(price -> price.amount().scale(), Integer.class)
                .createOrReplaceTempView("scales");
        return session.sql("""
                SELECT value, listing(square(n)) FROM scales JOIN below(9) ON n <= value GROUP BY value ORDER BY value
                """).collectAsList();
    }
}
