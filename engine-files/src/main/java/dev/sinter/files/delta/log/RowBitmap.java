package dev.sinter.files.delta.log;

import dev.sinter.files.format.RowMask;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import java.util.function.LongConsumer;

/**
 * An immutable set of rows' positions. As in a Roaring bitmap, they are kept in blocks of 65,536, each of which is a sorted
 * array while it has at most 4,096 of them, and bits otherwise.
 */
public final class RowBitmap implements RowMask {
    public static final RowBitmap EMPTY = new RowBitmap(new Block[0]);

    static final int MOST_LISTED = 4096;
    static final int WORDS = 1024;

    /** Ascending by key, and none is empty. */
    final Block[] blocks;

    private final long cardinality;

    /** The positions whose high bits are {@code key}. Of {@code listed} and {@code bits}, one is empty. */
    @SuppressWarnings("ArrayRecordComponent")
    record Block(long key, int count, char[] listed, long[] bits) {
        static Block of(long key, long[] bits) {
            int count = 0;
            for (long word : bits) {
                count += Long.bitCount(word);
            }
            if (count > MOST_LISTED) {
                return new Block(key, count, new char[0], bits);
            }
            char[] listed = new char[count];
            for (int i = 0, next = 0; i < WORDS; i++) {
                for (long word = bits[i]; word != 0; word &= word - 1) {
                    listed[next++] = (char) (i << 6 | Long.numberOfTrailingZeros(word));
                }
            }
            return new Block(key, count, listed, new long[0]);
        }

        long[] toBits() {
            long[] words = Arrays.copyOf(bits, WORDS);
            for (char low : listed) {
                words[low >>> 6] |= 1L << low;
            }
            return words;
        }

        /** The first low half from one on, or -1. */
        int next(int from) {
            if (bits.length == 0) {
                int found = Arrays.binarySearch(listed, (char) from);
                int index = found >= 0 ? found : -found - 1;
                return index < count ? listed[index] : -1;
            }
            for (int i = from >>> 6; i < WORDS; i++) {
                long word = i == from >>> 6 ? bits[i] & -1L << from : bits[i];
                if (word != 0) {
                    return i << 6 | Long.numberOfTrailingZeros(word);
                }
            }
            return -1;
        }
    }

    /** Collects positions in any order, at 8 KB for each block that has one. */
    public static final class Builder {
        private final TreeMap<Long, long[]> blocks = new TreeMap<>();
        private long lastKey = -1;
        private long[] last = new long[0];

        public Builder add(long position) {
            if (position >>> 16 != lastKey) {
                lastKey = position >>> 16;
                last = blocks.computeIfAbsent(lastKey, key -> new long[WORDS]);
            }
            last[(int) (position & 0xFFFF) >>> 6] |= 1L << position;
            return this;
        }

        public RowBitmap build() {
            List<Block> built = new ArrayList<>();
            blocks.forEach((key, bits) -> built.add(Block.of(key, bits.clone())));
            return new RowBitmap(built.toArray(new Block[0]));
        }
    }

    RowBitmap(Block[] blocks) {
        this.blocks = blocks;
        long count = 0;
        for (Block block : blocks) {
            count += block.count;
        }
        cardinality = count;
    }

    public static RowBitmap of(long... positions) {
        Builder builder = new Builder();
        for (long position : positions) {
            builder.add(position);
        }
        return builder.build();
    }

    /** Reads the bytes of a deletion vector. Faulty ones are an {@link IllegalArgumentException}. */
    public static RowBitmap fromBytes(byte[] bytes) {
        return RoaringCodec.read(bytes);
    }

    /** The bytes of a deletion vector: Delta's magic number, and a 64-bit Roaring bitmap in its portable form. */
    public byte[] toBytes() {
        return RoaringCodec.write(this);
    }

    @Override
    public long cardinality() {
        return cardinality;
    }

    public boolean isEmpty() {
        return cardinality == 0;
    }

    public boolean contains(long position) {
        return position >= 0 && next(position) == position;
    }

    /** The first position from one on, or -1. */
    public long next(long from) {
        for (int i = firstBlock(from >>> 16); i < blocks.length; i++) {
            Block block = blocks[i];
            int low = block.next(block.key == from >>> 16 ? (int) (from & 0xFFFF) : 0);
            if (low >= 0) {
                return block.key << 16 | low;
            }
        }
        return -1;
    }

    /** In ascending order. */
    public void forEach(LongConsumer positions) {
        forEach(0, Long.MAX_VALUE, positions);
    }

    @Override
    public void forEach(long from, long to, LongConsumer positions) {
        for (int i = firstBlock(from >>> 16); i < blocks.length && blocks[i].key << 16 < to; i++) {
            Block block = blocks[i];
            long base = block.key << 16;
            int low = (int) Math.max(0, from - base);
            int end = (int) Math.min(1 << 16, to - base);
            int found = Arrays.binarySearch(block.listed, (char) low);
            for (int j = found >= 0 ? found : -found - 1; j < block.listed.length && block.listed[j] < end; j++) {
                positions.accept(base | block.listed[j]);
            }
            for (int j = low >>> 6; j < block.bits.length && j << 6 < end; j++) {
                for (long word = block.bits[j]; word != 0; word &= word - 1) {
                    int bit = j << 6 | Long.numberOfTrailingZeros(word);
                    if (bit >= low && bit < end) {
                        positions.accept(base | bit);
                    }
                }
            }
        }
    }

    /** The union, which shares the blocks that only one side has. */
    public RowBitmap or(RowBitmap other) {
        List<Block> merged = new ArrayList<>();
        int j = 0;
        for (Block block : blocks) {
            while (j < other.blocks.length && other.blocks[j].key < block.key) {
                merged.add(other.blocks[j++]);
            }
            if (j < other.blocks.length && other.blocks[j].key == block.key) {
                long[] bits = block.toBits();
                long[] more = other.blocks[j++].toBits();
                Arrays.setAll(bits, i -> bits[i] | more[i]);
                merged.add(Block.of(block.key, bits));
            } else {
                merged.add(block);
            }
        }
        merged.addAll(Arrays.asList(other.blocks).subList(j, other.blocks.length));
        return new RowBitmap(merged.toArray(new Block[0]));
    }

    /** About the heap that it takes. */
    public long retainedBytes() {
        long bytes = 32;
        for (Block block : blocks) {
            bytes += 72 + 2L * block.listed.length + 8L * block.bits.length;
        }
        return bytes;
    }

    private int firstBlock(long key) {
        int low = 0;
        for (int high = blocks.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (blocks[middle].key < key) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
