package dev.sinter.function.calendar;

import dev.sinter.datetime.DatetimePattern;
import dev.sinter.datetime.Zone;
import dev.sinter.vector.Value;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The pattern or zone that a call site was last given, so that it is prepared again only when its text changes. */
final class Remembered<T> {
    private final Function<String, T> preparation;
    private byte[] text = {};
    private @Nullable T prepared;

    private Remembered(Function<String, T> preparation) {
        this.preparation = preparation;
    }

    private record Patterns(Remembered<DatetimePattern> last) {}

    private record Zones(Remembered<Zone> first, Remembered<Zone> second) {}

    static DatetimePattern pattern(byte[] bytes, int offset, int length, boolean parsing, Value site) {
        if (!(site.state instanceof Patterns patterns)) {
            site.state = new Patterns(
                    new Remembered<>(parsing ? DatetimePattern::forParsing : DatetimePattern::forFormatting));
            return pattern(bytes, offset, length, parsing, site);
        }
        return patterns.last().get(bytes, offset, length);
    }

    static Zone zone(byte[] bytes, int offset, int length, Value site) {
        return zones(site).first().get(bytes, offset, length);
    }

    static Zone secondZone(byte[] bytes, int offset, int length, Value site) {
        return zones(site).second().get(bytes, offset, length);
    }

    private static Zones zones(Value site) {
        if (site.state instanceof Zones zones) {
            return zones;
        }
        Zones zones = new Zones(new Remembered<>(Zone::named), new Remembered<>(Zone::named));
        site.state = zones;
        return zones;
    }

    private T get(byte[] bytes, int offset, int length) {
        if (prepared == null || !Arrays.equals(text, 0, text.length, bytes, offset, offset + length)) {
            prepared = preparation.apply(new String(bytes, offset, length, StandardCharsets.UTF_8));
            text = Arrays.copyOfRange(bytes, offset, offset + length);
        }
        return prepared;
    }
}
