package dev.sinter.optimizer.simplify;

import dev.sinter.cast.Casts;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;

class RemoveCastsTest extends ExpressionFixture {
    @Test
    void removesCastsThatChangeNothing() {
        DataType wide = new DecimalType(25, 2);
        assertSimplifies(Casts.explicit(a, AtomicType.INT, ZoneId.of("UTC")), a);
        assertSimplifies(Casts.to(Casts.to(a, AtomicType.LONG), wide), Casts.to(a, wide));
    }

    @Test
    void keepsCastsThatCanLoseValues() {
        assertKeeps(Casts.to(Casts.to(a, AtomicType.BYTE), AtomicType.LONG));
        assertKeeps(Casts.to(Casts.to(a, AtomicType.FLOAT), AtomicType.DOUBLE));
    }
}
