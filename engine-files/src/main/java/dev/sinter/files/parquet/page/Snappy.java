package dev.sinter.files.parquet.page;

import dev.sinter.vector.Apart;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Objects;

/**
 * Decompresses Snappy's raw format. Most elements are a few bytes long, so away from the ends of the arrays each is moved
 * as whole words, whose surplus the next overwrites.
 *
 * <p>There are two fast loops. Numbers of eight bytes come as pairs of a literal, for the bytes that are new, and a copy of
 * the rest from an earlier number; {@link #numbers} makes one word of each pair. {@link #run} is for all other data. Both
 * are bound by their number of instructions, so tables do what they can.
 */
final class Snappy implements Runnable {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private static final int LONGEST_SHORT_LITERAL = 60;
    private static final int LONGEST_COPY = 64;

    /** Stands for the length of an element that the fast loops leave alone. */
    private static final int UNUSUAL = 255;

    /** More than a fast loop reads or writes in one turn. */
    private static final int MARGIN = 144;

    /** The fast loops return this often, so that the JIT compiles them as methods and not in the middle of a run. */
    private static final int STRIDE = 4096;

    /** The loop for numbers has another try after so many strides of the other. */
    private static final int MIXED_STRIDES = 32;

    /**
     * For a tag: the element's length in the lowest byte. For a copy's, the next byte has the high bits of the distance that
     * the tag holds, and the upper half is a mask for those that follow it.
     */
    private static final int[] ELEMENTS = new int[256];

    /**
     * The same for a copy that makes a word with a literal, if both take less than a word of the input, but with that
     * literal's tag in the place of the length. Otherwise 0.
     */
    private static final int[] PAIRS = new int[256];

    static {
        for (int tag = 0; tag < ELEMENTS.length; tag++) {
            ELEMENTS[tag] = switch (tag & 3) {
                case 0 -> tag >> 2 < LONGEST_SHORT_LITERAL ? (tag >> 2) + 1 : UNUSUAL;
                case 1 -> (4 + (tag >> 2 & 7)) | (tag >> 5) << 8 | 0xFF << 16;
                case 2 -> ((tag >> 2) + 1) | 0xFFFF << 16;
                default -> UNUSUAL;
            };
            int literal = Long.BYTES - (ELEMENTS[tag] & 255);
            if ((tag & 3) != 0 && literal >= 1 && literal + (tag & 3) <= 5) {
                PAIRS[tag] = (ELEMENTS[tag] & ~255) | (literal - 1) << 2;
            }
        }
    }

    /** A static table's address would be worked out again in each turn of a loop. */
    private final int[] elements = ELEMENTS;

    private final int[] pairs = PAIRS;
    private final Runnable mixing = this;
    private final byte[] input;
    private final int inputEnd;
    private final byte[] output;
    private final int outputEnd;

    private int read;
    private int written;

    private Snappy(byte[] input, int offset, int length, byte[] output, int size) {
        this.input = input;
        this.output = output;
        read = offset;
        inputEnd = offset + length;
        outputEnd = size;
    }

    /** Writes at most {@code size} bytes, and counts them. Bad input raises an {@link IndexOutOfBoundsException}. */
    static int decompress(byte[] input, int offset, int length, byte[] output, int size) {
        Snappy snappy = new Snappy(input, offset, length, output, size);
        if (snappy.statedSize() != size) {
            return -1;
        }
        int mixedStrides = 0;
        while (snappy.read < snappy.inputEnd) {
            mixedStrides = snappy.stride(mixedStrides);
        }
        return snappy.written;
    }

    /** Goes on for a while, and says how many more strides are for the mixed loop. */
    private int stride(int mixedStrides) {
        int start = written;
        int left = mixedStrides - 1;
        if (left >= 0) {
            Apart.run(mixing);
        } else {
            int others = numbers();
            left = 32 * others > written - start + 256 ? MIXED_STRIDES : 0;
        }
        anyElement();
        return left;
    }

    private long statedSize() {
        long size = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += 7) {
            long part = number(1);
            size |= (part & 127) << shift;
            if (part < 128) {
                return size;
            }
        }
        return -1;
    }

    /**
     * Stops ahead of an element that is unusual or near an end, so that at least one is left.
     *
     * @return the number of elements that were neither in a pair nor repeated a number
     */
    private int numbers() {
        byte[] in = input;
        byte[] out = output;
        int[] table = pairs;
        int from = read;
        int to = written;
        int lastFrom = inputEnd - MARGIN;
        int lastTo = to + Math.min(STRIDE, outputEnd - MARGIN - to);
        int others = 0;
        long word = from < lastFrom ? (long) WORDS.get(in, from) : 0;
        while (from < lastFrom && to < lastTo) {
            // If the word starts with a short literal, this is the bits of all but one of its bytes. Shifts ignore the
            // rest.
            int bits = (int) word << 1;
            int copy = (int) (word >>> 16 >>> bits);
            int pair = table[copy & 255];
            int back = distance(copy, pair);
            if (((pair ^ (int) word) & 255) == 0 && ((back - Long.BYTES) | (to - back)) >= 0) {
                long copied = -256L << bits;
                WORDS.set(out, to, ((long) WORDS.get(out, to - back) & copied) | (word >>> 8 & ~copied));
                // A load from where the pair ends could start only now, and this one has long since.
                int used = (bits & 63) + 24 + ((copy & 3) << 3);
                word = word >>> used | (long) WORDS.get(in, from + Long.BYTES) << -used;
                from += used >>> 3;
                to += Long.BYTES;
                continue;
            }
            int kind = (int) word & 3;
            int element = elements[(int) word & 255];
            int length = element & 255;
            int distance = distance((int) word, element);
            if (length > LONGEST_COPY) {
                break;
            } else if (distance == Long.BYTES) {
                fill(out, to, (long) WORDS.get(out, to - Long.BYTES));
            } else if (kind == 0) {
                copyWords(in, from + 1, out, to, length);
                from += length;
                others++;
            } else if (distance > Long.BYTES) {
                copyWords(out, to - distance, out, to, length);
                others++;
            } else {
                break;
            }
            from += kind + 1;
            to += length;
            word = (long) WORDS.get(in, from);
        }
        read = from;
        written = to;
        return others;
    }

    /** The mixed loop, which stops as {@link #numbers} does. A turn takes a literal, if one is next, and a copy. */
    @Override
    public void run() {
        byte[] in = input;
        byte[] out = output;
        int[] table = elements;
        int from = read;
        int to = written;
        int lastFrom = inputEnd - MARGIN;
        int lastTo = to + Math.min(STRIDE, outputEnd - MARGIN - to);
        while (from < lastFrom && to < lastTo) {
            int word = (int) (long) WORDS.get(in, from);
            if ((word & 3) == 0) {
                int length = (word >>> 2 & 63) + 1;
                if (length <= 2 * Long.BYTES) {
                    copyTwoWords(in, from + 1, out, to);
                } else if (length <= LONGEST_SHORT_LITERAL) {
                    copyWords(in, from + 1, out, to, length);
                } else {
                    break;
                }
                from += length + 1;
                to += length;
                word = (int) (long) WORDS.get(in, from);
            }
            int element = table[word & 255];
            int length = element & 255;
            int distance = distance(word, element);
            if (length <= 2 * Long.BYTES && distance >= length) {
                copyTwoWords(out, to - distance, out, to);
            } else if (length <= LONGEST_COPY && distance >= Long.BYTES) {
                copyWords(out, to - distance, out, to, length);
            } else {
                break;
            }
            from = from + 1 + (word & 3);
            to += length;
        }
        read = from;
        written = to;
    }

    /** The distance of the copy that starts a word, from its entry in a table. It is 0 for a literal. */
    private static int distance(int word, int entry) {
        return (word >>> 8 & entry >>> 16) | (entry & 0xFF00);
    }

    private static void copyTwoWords(byte[] source, int from, byte[] target, int to) {
        long first = (long) WORDS.get(source, from);
        long second = (long) WORDS.get(source, from + Long.BYTES);
        WORDS.set(target, to, first);
        WORDS.set(target, to + Long.BYTES, second);
    }

    /** Writes as much as the longest copy, since a loop's end would be mispredicted. */
    private static void fill(byte[] out, int to, long number) {
        for (int done = 0; done < LONGEST_COPY; done += Long.BYTES) {
            WORDS.set(out, to + done, number);
        }
    }

    private static void copyWords(byte[] source, int from, byte[] target, int to, int length) {
        int done = 0;
        do {
            WORDS.set(target, to + done, (long) WORDS.get(source, from + done));
            done += Long.BYTES;
        } while (done < length);
    }

    private static void repeat(byte[] out, int to, int distance, int length) {
        for (int i = to; i < to + length; i++) {
            out[i] = out[i - distance];
        }
    }

    private void anyElement() {
        int tag = (int) number(1);
        int kind = tag & 3;
        long length = kind == 1 ? 4 + (tag >> 2 & 7) : (tag >> 2) + 1;
        if (kind == 0 && length > LONGEST_SHORT_LITERAL) {
            length = number((int) length - LONGEST_SHORT_LITERAL) + 1;
        }
        Objects.checkFromIndexSize(written, length, outputEnd);
        if (kind == 0) {
            Objects.checkFromIndexSize(read, length, inputEnd);
            System.arraycopy(input, read, output, written, (int) length);
            read += (int) length;
        } else {
            long distance = kind == 1 ? (long) (tag >> 5) << 8 | number(1) : number(kind == 2 ? 2 : 4);
            Objects.checkIndex(distance - 1, written);
            repeat(output, written, (int) distance, (int) length);
        }
        written += (int) length;
    }

    private long number(int bytes) {
        Objects.checkFromIndexSize(read, bytes, inputEnd);
        long value = 0;
        for (int i = 0; i < bytes; i++) {
            value |= (input[read++] & 255L) << (8 * i);
        }
        return value;
    }
}
