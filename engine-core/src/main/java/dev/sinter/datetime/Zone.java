package dev.sinter.datetime;

import dev.sinter.SinterException;
import java.time.ZoneId;

public final class Zone {
    private Zone() {}

    public static Zone of(ZoneId id) {
        throw SinterException.unsupported("Zone");
    }
}
