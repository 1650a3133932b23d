package dev.sinter;

import static dev.sinter.Modes.inBoth;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Iterators that give one object again and again with other contents, as those written for Spark may. */
class RefilledObjectsTest {
    public static class Counter {
        private int n;
        private String note = "";

        public int getN() {
            return n;
        }

        public void setN(int n) {
            this.n = n;
        }
    }

    public record Holder(List<Integer> list, Map<String, Integer> map) {}

    private static Iterator<Holder> holders() {
        Holder holder = new Holder(new ArrayList<>(), new HashMap<>());
        return IntStream.range(0, 3)
                .mapToObj(n -> {
                    holder.list().add(n / 2);
                    holder.map().put("k", n);
                    return holder;
                })
                .iterator();
    }

    @Test
    void eachElementKeepsTheValuesThatItHad() {
        inBoth(session -> {
            Dataset<Integer> one = session.createDataset(List.of(3), Encoders.INT());
            Dataset<Counter> counters = one.flatMap(
                    end -> {
                        Counter counter = new Counter();
                        return IntStream.range(0, end)
                                .mapToObj(n -> {
                                    counter.setN(n);
                                    return counter;
                                })
                                .iterator();
                    },
                    Counter.class);
            assertThat(counters.toDF().collectAsList()).hasToString("[[0], [1], [2]]");
            assertThat(counters.map(Counter::getN, Integer.class).collectAsList())
                    .containsExactly(0, 1, 2);
            Iterable<Holder> source = RefilledObjectsTest::holders;
            for (Dataset<Holder> holders :
                    List.of(one.flatMap(end -> holders(), Holder.class), session.createDataset(source, Holder.class))) {
                assertThat(holders.selectExpr("size(list)", "map['k']").collectAsList())
                        .hasToString("[[1,0], [2,1], [3,2]]");
            }
        });
    }

    @Test
    void anObjectThatIsLeftAloneIsNotCopied() {
        inBoth(session -> assertThat(session.createDataset(List.of("own"), Encoders.STRING())
                        .flatMap(
                                note -> IntStream.range(0, 2)
                                        .mapToObj(n -> {
                                            Counter counter = new Counter();
                                            counter.note = note;
                                            return counter;
                                        })
                                        .iterator(),
                                Counter.class)
                        .map(counter -> counter.note, String.class)
                        .collectAsList())
                .containsExactly("own", "own"));
    }
}
