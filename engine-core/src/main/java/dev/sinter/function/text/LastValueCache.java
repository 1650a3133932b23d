package dev.sinter.function.text;

import dev.sinter.vector.Ordering;
import dev.sinter.vector.Value;
import java.util.Arrays;
import java.util.function.Function;

/** What a call site last prepared from an argument, such as a format. It is prepared again only when that changes. */
public final class LastValueCache {
    private final byte[] key;
    private final Object prepared;

    private LastValueCache(byte[] key, Object prepared) {
        this.key = key;
        this.prepared = prepared;
    }

    /** The object for this text. It lives in the result holder, so it belongs to one worker and may be mutable. */
    public static <T> T get(Value out, Class<T> kind, byte[] text, int at, int length, Function<String, T> prepare) {
        if (out.state instanceof LastValueCache last
                && kind.isInstance(last.prepared)
                && Ordering.equal(last.key, 0, last.key.length, text, at, length)) {
            return kind.cast(last.prepared);
        }
        T prepared = prepare.apply(Utf8.string(text, at, length));
        out.state = new LastValueCache(Arrays.copyOfRange(text, at, at + length), prepared);
        return prepared;
    }
}
