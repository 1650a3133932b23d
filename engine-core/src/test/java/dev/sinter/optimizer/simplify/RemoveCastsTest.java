package dev.sinter.optimizer.simplify;

import dev.sinter.expression.Cast;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;

class RemoveCastsTest extends ExpressionFixture {
    @Test
    void removesCastsThatChangeNothing() {
        DataType wide = new DecimalType(25, 2);
        assertSimplifies(new Cast(a, AtomicType.INT, ZoneId.of("UTC"), false), a);
        assertSimplifies(Cast.to(Cast.to(a, AtomicType.LONG), wide), Cast.to(a, wide));
    }

    @Test
    void keepsCastsThatCanLoseValues() {
        assertKeeps(Cast.to(Cast.to(a, AtomicType.BYTE), AtomicType.LONG));
        assertKeeps(Cast.to(Cast.to(a, AtomicType.FLOAT), AtomicType.DOUBLE));
    }
}
