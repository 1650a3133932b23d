package dev.sinter.serde.json;

import dev.sinter.serde.csv.SwarSearch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link QuickDecoder} knows of one place in the records, such as the values of one key. Records mostly repeat
 * their keys in the same order and layout, so a slot remembers which key came after it, and how that was led up to. In
 * <code>{"a": 1, "b": 2}</code>, the lead of {@code b} is the six bytes from the comma to the 2, and one comparison of
 * words passes them all.
 */
final class Slot {
    /** About what a slot takes in the heap, without its key. */
    static final int BYTES = 160;

    private static final int MAX_LEAD = 256;
    private static final long[] NO_WORDS = {};
    private static final Slot[] NO_SLOTS = new Slot[1];

    /** Where the values go, or null if they are not wanted. */
    final @Nullable Target target;

    /** Builds the values, if they are variants. */
    final @Nullable VariantParser variants;

    /** What a survey has seen here, or null if none is asked. */
    final @Nullable InferredType place;

    /** The number of arrays and objects around the values. */
    final int depth;

    /** The key that came first in the last object here, and the one that followed this key. */
    @Nullable
    Slot first;

    @Nullable
    Slot next;

    @Nullable
    Slot element;

    int leadLength;

    /** Whether the slot is in its object's table. One that is not is made again each time. */
    boolean kept;

    /** Whether the survey cares only that numbers occur here, and not for their digits. */
    boolean unmeasured;

    private long firstWord = 1;
    private long firstMask;
    private long secondWord;
    private long secondMask;
    private long[] laterWords = NO_WORDS;

    /** As the text spells it, with its quotes, and then zeros to a whole word. */
    private long[] key = NO_WORDS;

    private int hash;
    private @Nullable Slot[] members = NO_SLOTS;
    private int memberCount;

    Slot(@Nullable Target target, @Nullable InferredType place, int depth) {
        this.target = target;
        variants = target == null ? null : target.variants;
        this.place = place;
        this.depth = depth;
    }

    /** Whether this key's lead stands at a position. */
    boolean leadsAt(byte[] bytes, int at) {
        long differences = ((SwarSearch.at(bytes, at) & firstMask) ^ firstWord)
                | ((SwarSearch.at(bytes, at + Long.BYTES) & secondMask) ^ secondWord);
        return differences == 0
                && (leadLength <= 2 * Long.BYTES || holds(laterWords, bytes, at + 2 * Long.BYTES, at + leadLength));
    }

    /** Takes the bytes between two positions for this key's lead. */
    void learnLead(byte[] bytes, int from, int to) {
        int length = to - from;
        if (length > MAX_LEAD) {
            return;
        }
        leadLength = length;
        firstMask = mask(length);
        firstWord = SwarSearch.at(bytes, from) & firstMask;
        secondMask = mask(length - Long.BYTES);
        secondWord = SwarSearch.at(bytes, from + Long.BYTES) & secondMask;
        if (length > 2 * Long.BYTES) {
            laterWords = words(bytes, from + 2 * Long.BYTES, to, laterWords);
        }
    }

    /** The slot of the key that is spelled between two positions, in the objects here. */
    @Nullable
    Slot member(byte[] bytes, int from, int to) {
        int wanted = hash(bytes, from, to);
        int mask = members.length - 1;
        for (int index = wanted & mask; ; index = (index + 1) & mask) {
            Slot member = members[index];
            // A key ends at its closing quote, so none begins with another.
            if (member == null || (member.hash == wanted && holds(member.key, bytes, from, to))) {
                return member;
            }
        }
    }

    void addMember(Slot member, byte[] bytes, int from, int to) {
        member.key = words(bytes, from, to, NO_WORDS);
        member.hash = hash(bytes, from, to);
        member.kept = true;
        if (++memberCount * 4 > members.length) {
            @Nullable Slot[] old = members;
            members = new Slot[Math.max(16, 2 * old.length)];
            for (Slot known : old) {
                if (known != null) {
                    insert(known);
                }
            }
        }
        insert(member);
    }

    private void insert(Slot member) {
        int index = member.hash & (members.length - 1);
        while (members[index] != null) {
            index = (index + 1) & (members.length - 1);
        }
        members[index] = member;
    }

    private static int hash(byte[] bytes, int from, int to) {
        long hash = 0;
        for (int at = from; at < to; at += Long.BYTES) {
            hash = ((hash >>> 29) ^ hash ^ (SwarSearch.at(bytes, at) & mask(to - at))) * 0x9E37_79B9_7F4A_7C15L;
        }
        return (int) (((hash ^ (hash >>> 32)) * 0x9E37_79B9_7F4A_7C15L) >>> 32);
    }

    /** It stops at the first difference, and so reads no further than a word beyond the text's end. */
    private static boolean holds(long[] words, byte[] bytes, int from, int to) {
        for (int i = 0, at = from; at < to; i++, at += Long.BYTES) {
            if (i == words.length || (SwarSearch.at(bytes, at) & mask(to - at)) != words[i]) {
                return false;
            }
        }
        return true;
    }

    private static long[] words(byte[] bytes, int from, int to, long[] reused) {
        int count = (to - from + Long.BYTES - 1) / Long.BYTES;
        long[] words = reused.length < count ? Arrays.copyOf(reused, count) : reused;
        for (int i = 0, at = from; at < to; i++, at += Long.BYTES) {
            words[i] = SwarSearch.at(bytes, at) & mask(to - at);
        }
        return words;
    }

    /** Keeps so many of a word's first bytes: none for a count below 1, and all for one above 7. */
    private static long mask(int count) {
        int half = 4 * Math.max(0, Math.min(Long.BYTES, count));
        return ~((-1L << half) << half);
    }
}
