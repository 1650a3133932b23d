package dev.sinter.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.DataFrame;
import dev.sinter.Functions;
import dev.sinter.Session;
import org.junit.jupiter.api.Test;

/** Actions that gather rows are refused before they fill the heap. */
class GatheredRowsTest {
    @Test
    void tailCountsTheRowsThatItKeeps() {
        try (Session session = Session.builder().config("memory_limit", "4MB").build()) {
            DataFrame rows = session.range(200_000).toDF();
            assertThat(rows.tail(10)[9].getLong(0)).isEqualTo(199_999);
            assertThatThrownBy(() -> rows.tail(200_000)).hasMessageContaining("does not fit the memory_limit");
        }
    }

    @Test
    void aHugeConstantStaysOutOfItsColumnsName() {
        try (Session session = Session.create()) {
            assertThat(session.range(1)
                            .select(Functions.length(Functions.lit(new byte[2_000_000])))
                            .columns())
                    .containsExactly("length(<2000000 bytes>)");
        }
    }

    @Test
    void showCountsThePaddingThatOneWideCellCauses() {
        try (Session session = Session.create()) {
            DataFrame rows = session.sql("SELECT repeat('x', if(id = 0, 2000000, 1)) AS a FROM range(50000)");
            for (boolean vertical : new boolean[] {false, true}) {
                assertThatThrownBy(() -> rows.show(50_000, 0, vertical))
                        .hasMessageContaining("the text of the rows to show does not fit");
            }
        }
    }
}
