package dev.sinter.expression;

import dev.sinter.coercion.Coercion;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a statement does with a parameter.
 *
 * @param type the type of what the parameter itself is stored in, compared with or cast to
 * @param clock that of the nearest dates and times around it
 */
public record ParameterUse(@Nullable DataType type, Clock clock) {
    public static final ParameterUse UNKNOWN = new ParameterUse(null, Clock.NONE);

    /** What the dates and times in some values count in. */
    public enum Clock {
        NONE,
        WALL,
        INSTANT;

        /** Where both kinds meet, SQL makes instants of all. */
        public static Clock of(List<DataType> types) {
            Clock clock = NONE;
            for (DataType type : types) {
                Clock own =
                        type == AtomicType.TIMESTAMP ? INSTANT : Coercion.isDatetime(type) ? WALL : of(type.children());
                clock = own.compareTo(clock) > 0 ? own : clock;
            }
            return clock;
        }
    }

    public static ParameterUse storedIn(DataType column) {
        return UNKNOWN.meeting(column);
    }

    public ParameterUse meeting(DataType other) {
        Clock own = Clock.of(List.of(other));
        return new ParameterUse(other, own == Clock.NONE ? clock : own);
    }

    /** Whether a time that may be either is a wall-clock time here, and not an instant. */
    public boolean wallClock() {
        return clock == Clock.WALL;
    }
}
