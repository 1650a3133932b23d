package dev.sinter.rule;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

class NodeKindsTest {
    @Test
    void eachKindHasOneBitOfItsOwn() throws IllegalAccessException {
        Map<Integer, String> owners = new HashMap<>();
        for (Field kind : NodeKinds.class.getFields()) {
            int bit = kind.getInt(null);
            assertThat(Integer.bitCount(bit))
                    .as("the bits of %s", kind.getName())
                    .isOne();
            assertThat(owners.put(bit, kind.getName()))
                    .as("another kind with the bit of %s", kind.getName())
                    .isNull();
        }
        assertThat(owners).isNotEmpty();
    }
}
