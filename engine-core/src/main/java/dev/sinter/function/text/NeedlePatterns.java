package dev.sinter.function.text;

import dev.sinter.vector.BytesPredicate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tests that need nothing but byte searches. Each shape is a class, so that the JIT compiles it by itself. */
final class NeedlePatterns {
    private NeedlePatterns() {}

    /** Text that consists of these pieces with anything between them. The first and the last may be empty. */
    static BytesPredicate of(List<Needle> pieces) {
        Needle first = pieces.get(0);
        if (pieces.size() == 1) {
            return new Exact(first);
        }
        Needle last = pieces.get(pieces.size() - 1);
        Needle[] inner = pieces.subList(1, pieces.size() - 1).toArray(new Needle[0]);
        if (inner.length == 0 && (first.length() == 0 || last.length() == 0)) {
            return last.length() == 0 ? new Prefix(first) : new Suffix(last);
        }
        if (inner.length == 1 && first.length() == 0 && last.length() == 0) {
            return new Infix(inner[0]);
        }
        return new Sequence(first, inner, last);
    }

    record Exact(Needle needle) implements BytesPredicate {
        @Override
        public boolean test(byte[] bytes, int offset, int length) {
            return length == needle.length() && needle.isAt(bytes, offset);
        }
    }

    record Prefix(Needle needle) implements BytesPredicate {
        @Override
        public byte[] prefix() {
            return needle.bytes();
        }

        @Override
        public boolean test(byte[] bytes, int offset, int length) {
            return length >= needle.length() && needle.isAt(bytes, offset);
        }
    }

    record Suffix(Needle needle) implements BytesPredicate {
        @Override
        public boolean test(byte[] bytes, int offset, int length) {
            return length >= needle.length() && needle.isAt(bytes, offset + length - needle.length());
        }
    }

    record Infix(Needle needle) implements BytesPredicate {
        @Override
        public boolean test(byte[] bytes, int offset, int length) {
            return needle.find(bytes, offset, offset + length) >= 0;
        }

        @Override
        public int skipFailing(byte[] bytes, int from, int end) {
            return needle.endOfFirst(bytes, from, end);
        }

        @Override
        public byte @Nullable [] infix() {
            return needle.length() == 0 ? null : needle.bytes();
        }
    }

    /** Taking the earliest match of each piece leaves the most room for the rest, so nothing is ever tried again. */
    private static final class Sequence implements BytesPredicate {
        private final Needle prefix;
        private final Needle[] inner;
        private final Needle suffix;

        Sequence(Needle prefix, Needle[] inner, Needle suffix) {
            this.prefix = prefix;
            this.inner = inner;
            this.suffix = suffix;
        }

        @Override
        public boolean test(byte[] bytes, int offset, int length) {
            int at = offset + prefix.length();
            int end = offset + length - suffix.length();
            if (at > end
                    || (prefix.length() > 0 && !prefix.isAt(bytes, offset))
                    || (suffix.length() > 0 && !suffix.isAt(bytes, end))) {
                return false;
            }
            for (Needle needle : inner) {
                int found = needle.find(bytes, at, end);
                if (found < 0) {
                    return false;
                }
                at = found + needle.length();
            }
            return true;
        }

        @Override
        public int skipFailing(byte[] bytes, int from, int end) {
            return inner.length == 0 ? from : inner[0].endOfFirst(bytes, from, end);
        }

        /** The longest piece, unless a look at an end of the string is likely to settle it. */
        @Override
        public byte @Nullable [] infix() {
            byte[] longest = {};
            for (Needle needle : inner) {
                longest = needle.length() > longest.length ? needle.bytes() : longest;
            }
            return longest.length == 0 || prefix.length() + suffix.length() > 0 ? null : longest;
        }
    }
}
