package dev.sinter.encoding;

import dev.sinter.vector.Value;
import org.jspecify.annotations.Nullable;

/** Encodes strings without allocating, and remembers short ones, since those of a field often repeat. */
final class Utf8Cache {
    private static final int SLOTS = 2048;
    private static final int SLOT_BYTES = 32;
    /** A query over fewer strings than this does not pay for the slots. */
    private static final int WARM_UP = 256;

    private @Nullable String[] keys = new String[0];
    private byte[] lengths = {};
    private byte[] slots = {};
    private int misses;

    /** Points a holder, which keeps the cache, at a string's bytes. False if the string has a lone surrogate. */
    static boolean encode(String text, Value out) {
        if (text.length() <= SLOT_BYTES && out.state instanceof Utf8Cache cache && cache.misses > WARM_UP) {
            int slot = slotOf(text);
            if (text.equals(cache.keys[slot])) {
                out.setBytes(cache.slots, slot * SLOT_BYTES, cache.lengths[slot]);
                return true;
            }
        }
        return encodeAnew(text, out);
    }

    private static int slotOf(String text) {
        return (text.hashCode() * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(SLOTS - 1);
    }

    private static boolean encodeAnew(String text, Value out) {
        if (ExactText.encode(text, out) >= 0) {
            return false;
        }
        if (out.state instanceof Utf8Cache cache) {
            cache.remember(text, out.bytes, out.length);
        } else {
            out.state = new Utf8Cache();
        }
        return true;
    }

    private void remember(String text, byte[] bytes, int length) {
        if (misses <= WARM_UP) {
            if (++misses > WARM_UP) {
                keys = new String[SLOTS];
                lengths = new byte[SLOTS];
                slots = new byte[SLOTS * SLOT_BYTES];
            }
        } else if (length <= SLOT_BYTES) {
            int slot = slotOf(text);
            keys[slot] = text;
            lengths[slot] = (byte) length;
            System.arraycopy(bytes, 0, slots, slot * SLOT_BYTES, length);
        }
    }
}
