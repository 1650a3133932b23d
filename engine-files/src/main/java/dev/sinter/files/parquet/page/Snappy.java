package dev.sinter.files.parquet.page;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Objects;

/**
 * Decompresses Snappy's raw format. Most elements are a few bytes long, so away from the ends of the arrays each is moved
 * as whole words, whose surplus the next overwrites.
 */
final class Snappy {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    /** The only bits that may be set in the tag of a literal of up to four bytes. */
    private static final int TINY_LITERAL_LENGTH = 3 << 2;

    private static final int LONGEST_SHORT_LITERAL = 60;
    private static final int LONGEST_COPY = 64;
    /** More than the fast loop reads or writes in one turn. */
    private static final int MARGIN = 80;
    /** The fast loop returns this often, so that the JIT compiles it as a method and not in the middle of a run. */
    private static final int STRIDE = 8192;

    /** For the tag of a copy: its length, and from bit 16 on the high bits of its distance. */
    private static final int[] COPIES = new int[256];

    static {
        for (int tag = 0; tag < COPIES.length; tag++) {
            COPIES[tag] = switch (tag & 3) {
                case 1 -> (4 + (tag >> 2 & 7)) | (tag >> 5) << 16;
                case 2 -> (tag >> 2) + 1;
                default -> 255;
            };
        }
    }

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
        while (snappy.read < snappy.inputEnd) {
            snappy.shortElements();
            snappy.anyElement();
        }
        return snappy.written;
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

    /** Stops ahead of an element that is unusual or near an end, so that at least one is left. */
    private void shortElements() {
        byte[] in = input;
        byte[] out = output;
        int from = read;
        int to = written;
        int lastFrom = inputEnd - MARGIN;
        int lastTo = to + Math.min(STRIDE, outputEnd - MARGIN - to);
        while (from < lastFrom && to < lastTo) {
            long word = (long) WORDS.get(in, from);
            int tag = (int) word & 255;
            int kind = tag & 3;
            if ((tag & ~TINY_LITERAL_LENGTH) == 0) {
                // Numbers are mostly such a literal and then a copy, which lies in the same word.
                int length = (tag >>> 2) + 1;
                WORDS.set(out, to, word >>> 8);
                from += length + 1;
                to += length;
                word >>>= 8 * length + 8;
                tag = (int) word & 255;
                kind = tag & 3;
                if (kind == 0) {
                    continue;
                }
            } else if (kind == 0) {
                int length = (tag >>> 2) + 1;
                if (length < Long.BYTES) {
                    WORDS.set(out, to, word >>> 8);
                } else if (length <= LONGEST_SHORT_LITERAL) {
                    copyWords(in, from + 1, out, to, length);
                } else {
                    break;
                }
                from += length + 1;
                to += length;
                continue;
            }
            int copy = COPIES[tag];
            int length = copy & 255;
            int distance = copy >>> 8 | ((int) word >>> 8 & ((1 << (kind << 3)) - 1));
            if (((2 * Long.BYTES - length) | (distance - length)) >= 0) {
                long first = (long) WORDS.get(out, to - distance);
                long second = (long) WORDS.get(out, to - distance + Long.BYTES);
                WORDS.set(out, to, first);
                WORDS.set(out, to + Long.BYTES, second);
            } else if (length > LONGEST_COPY || distance == 0) {
                break;
            } else if (distance >= Long.BYTES) {
                copyWords(out, to - distance, out, to, length);
            } else {
                repeat(out, to, distance, length);
            }
            from += kind + 1;
            to += length;
        }
        read = from;
        written = to;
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
