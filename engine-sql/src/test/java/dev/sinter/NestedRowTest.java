package dev.sinter;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Objects;
import org.junit.jupiter.api.Test;

class NestedRowTest {
    @Test
    void structsAreRowsAndMapsKeepTheirOrder() {
        try (Session session = Session.builder().build()) {
            Row row = session.sql("SELECT struct(1 AS a, array(struct('x' AS b)) AS c), map('z', 1, 'a', NULL)")
                    .collectAsList()
                    .get(0);
            Row struct = Objects.requireNonNull(row.getStruct(0));
            assertThat(struct.<Integer>getAs("a")).isEqualTo(1);
            assertThat(Objects.requireNonNull(struct.<Row>getList(1)).get(0).getString(0))
                    .isEqualTo("x");
            assertThat(Objects.requireNonNull(row.<String, Integer>getMap(1)).keySet())
                    .containsExactly("z", "a");
            assertThat(row).hasToString("[[1,[[x]]],{z:1,a:null}]");
        }
    }
}
