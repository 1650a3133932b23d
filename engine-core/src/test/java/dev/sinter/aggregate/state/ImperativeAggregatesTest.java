package dev.sinter.aggregate.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.aggregate.AggregateCall;
import dev.sinter.aggregate.ImperativeAggregate;
import dev.sinter.aggregate.ImperativeDriver;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Attribute;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.function.hash.ValueHashes;
import dev.sinter.types.ArrayType;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ImperativeAggregatesTest {
    private static final Attribute X = new Attribute("x", AtomicType.DOUBLE);

    private static ImperativeDriver driver(ImperativeAggregate function, DataType result, Expression... arguments) {
        return new ImperativeDriver(X, new AggregateCall(function, List.of(arguments), result));
    }

    /** The numbers from 0 below {@code count}, shuffled, so that each is its own rank. */
    private static List<Literal> ranks(int count) {
        List<Literal> values = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            values.add(Literal.of((double) i));
        }
        Collections.shuffle(values, new Random(count));
        return values;
    }

    @Test
    void selectionAgreesWithSorting() {
        Random random = new Random(1);
        for (int round = 0; round < 300; round++) {
            double[] values = random.ints(
                            1 + random.nextInt(round % 4 == 0 ? 20_000 : 500), -2, 1 << random.nextInt(16))
                    .mapToDouble(value -> value == 7 ? Double.NaN : value)
                    .toArray();
            double[] sorted = values.clone();
            Arrays.sort(sorted);
            int rank = random.nextInt(values.length);
            assertThat(Double.valueOf(Selection.select(values, 0, values.length, rank, new Cancellation())))
                    .isEqualTo(Double.valueOf(sorted[rank]));
            Arrays.sort(values);
            assertThat(values).isEqualTo(sorted);
        }
    }

    @Test
    void aFrequencyCountsAsRepeatedRows() {
        List<Literal> values = ranks(40);
        List<Literal> tripled = new ArrayList<>();
        values.forEach(value -> tripled.addAll(Collections.nCopies(3, value)));
        for (double fraction : new double[] {0, 0.13, 0.5, 0.99, 1}) {
            Percentile function = new Percentile("percentile", List.of(fraction), false, false);
            assertThat(driver(function, AtomicType.DOUBLE, X, Literal.of(3L)).run(values, 7))
                    .isEqualTo(driver(function, AtomicType.DOUBLE, X).run(tripled, 11));
        }
    }

    @Test
    void anApproximatePercentileKeepsItsErrorInBoundedMemory() {
        List<Literal> values = ranks(200_000);
        for (double fraction : new double[] {0.01, 0.5, 0.9}) {
            ImperativeDriver driver =
                    driver(new ApproximatePercentile("p", List.of(fraction), 0.001), AtomicType.DOUBLE, X);
            for (int partSize : new int[] {3000, values.size()}) {
                assertThat(driver.run(values, partSize).value().real - fraction * values.size())
                        .isBetween(-201.0, 201.0);
            }
            assertThat(driver.update(values).retainedBytes()).isLessThan(700_000);
        }
    }

    @Test
    void anApproximateCountIsExactForFewValuesAndNearForMany() {
        ImperativeDriver driver = driver(new ApproximateCount("count", 9, ValueHashes::xxHashOf), AtomicType.LONG, X);
        assertThat(driver.run(ranks(256), 100)).isEqualTo(Literal.of(256L));
        for (int count : new int[] {257, 600, 2000, 100_000}) {
            List<Literal> values = ranks(count);
            Literal estimate = driver.run(values, count);
            assertThat((double) estimate.value().low / count).isBetween(0.85, 1.15);
            assertThat(driver.run(values, 200)).isEqualTo(estimate);
            assertThat(driver.update(values).retainedBytes()).isLessThan(1000);
        }
    }

    @Test
    void leadersKeepLittleMoreThanTheirCount() {
        ImperativeDriver driver = driver(new TopNBy("max_by", true, 3), new ArrayType(AtomicType.DOUBLE), X, X);
        assertThat(driver.run(ranks(5000), 700).sql().replace(" ", "")).isEqualTo("[4999.0,4998.0,4997.0]");
        assertThat(driver.update(ranks(5000)).retainedBytes()).isLessThan(2000);
    }
}
