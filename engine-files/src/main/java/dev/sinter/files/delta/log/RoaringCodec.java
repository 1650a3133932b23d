package dev.sinter.files.delta.log;

import dev.sinter.files.delta.log.RowBitmap.Block;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The bytes of a deletion vector, all little-endian: a magic number, the count of 32-bit Roaring bitmaps, and each of them
 * after the high half of its positions. One such bitmap is a header with each block's key and count, and then the blocks.
 */
final class RoaringCodec {
    private static final int PORTABLE = 1681511377;

    /** An older layout, in which each bitmap follows its size, and its place in the list is its high half. */
    private static final int LISTED = 1681511376;

    private static final int WITHOUT_RUNS = 12346;
    private static final int WITH_RUNS = 12347;

    /** A bitmap with runs and fewer blocks than this leaves their offsets out. */
    private static final int LEAST_BLOCKS_WITH_OFFSETS = 4;

    private RoaringCodec() {}

    static byte[] write(RowBitmap rows) {
        Map<Long, List<Block>> bitmaps = new TreeMap<>();
        long size = 12;
        for (Block block : rows.blocks) {
            bitmaps.computeIfAbsent(block.key() >>> 16, high -> new ArrayList<>())
                    .add(block);
            size += 8 + sizeOf(block);
        }
        ByteBuffer out = ByteBuffer.allocate(Math.toIntExact(size + 12L * bitmaps.size()))
                .order(ByteOrder.LITTLE_ENDIAN);
        out.putInt(PORTABLE).putLong(bitmaps.size());
        bitmaps.forEach((high, blocks) -> {
            out.putInt(high.intValue()).putInt(WITHOUT_RUNS).putInt(blocks.size());
            for (Block block : blocks) {
                out.putChar((char) block.key()).putChar((char) (block.count() - 1));
            }
            int offset = 8 + 8 * blocks.size();
            for (Block block : blocks) {
                out.putInt(offset);
                offset += sizeOf(block);
            }
            for (Block block : blocks) {
                out.asCharBuffer().put(block.listed());
                out.asLongBuffer().put(block.bits());
                out.position(out.position() + sizeOf(block));
            }
        });
        return out.array();
    }

    private static int sizeOf(Block block) {
        return 2 * block.listed().length + 8 * block.bits().length;
    }

    static RowBitmap read(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        List<Block> blocks = new ArrayList<>();
        try {
            int magic = in.getInt();
            if (magic != PORTABLE && magic != LISTED) {
                throw new IllegalArgumentException("it does not begin as a bitmap does");
            }
            long bitmaps = magic == PORTABLE ? in.getLong() : in.getInt();
            for (long i = 0; i < bitmaps; i++) {
                int highOrSize = in.getInt();
                readBitmap(in, magic == PORTABLE ? highOrSize : i, blocks);
            }
        } catch (BufferUnderflowException e) {
            throw new IllegalArgumentException("it is cut short", e);
        }
        return new RowBitmap(blocks.toArray(new Block[0]));
    }

    private static void readBitmap(ByteBuffer in, long high, List<Block> blocks) {
        int cookie = in.getInt();
        boolean hasRuns = (cookie & 0xFFFF) == WITH_RUNS;
        int count = hasRuns ? (cookie >>> 16) + 1 : in.getInt();
        require((hasRuns || cookie == WITHOUT_RUNS) && count >= 0 && count <= 1 << 16 && high >= 0);
        byte[] runFlags = new byte[hasRuns ? (count + 7) / 8 : 0];
        in.get(runFlags);
        int[] headers = new int[count];
        Arrays.setAll(headers, i -> in.getInt());
        if (!hasRuns || count >= LEAST_BLOCKS_WITH_OFFSETS) {
            in.get(new byte[4 * count]);
        }
        for (int i = 0; i < count; i++) {
            long key = high << 16 | (headers[i] & 0xFFFF);
            int positions = (headers[i] >>> 16) + 1;
            boolean isRuns = hasRuns && (runFlags[i >>> 3] >> (i & 7) & 1) != 0;
            Block block = Block.of(
                    key, isRuns ? runs(in) : positions > RowBitmap.MOST_LISTED ? bits(in) : listed(in, positions));
            require(block.count() == positions
                    && (blocks.isEmpty() || blocks.get(blocks.size() - 1).key() < key));
            blocks.add(block);
        }
    }

    private static long[] runs(ByteBuffer in) {
        BitSet bits = new BitSet(1 << 16);
        for (int runs = in.getChar(); runs > 0; runs--) {
            int start = in.getChar();
            bits.set(start, start + in.getChar() + 1);
        }
        return Arrays.copyOf(bits.toLongArray(), RowBitmap.WORDS);
    }

    private static long[] bits(ByteBuffer in) {
        long[] bits = new long[RowBitmap.WORDS];
        Arrays.setAll(bits, i -> in.getLong());
        return bits;
    }

    private static long[] listed(ByteBuffer in, int count) {
        long[] bits = new long[RowBitmap.WORDS];
        for (int i = 0; i < count; i++) {
            int low = in.getChar();
            bits[low >>> 6] |= 1L << low;
        }
        return bits;
    }

    private static void require(boolean sound) {
        if (!sound) {
            throw new IllegalArgumentException("its bitmap is malformed");
        }
    }
}
