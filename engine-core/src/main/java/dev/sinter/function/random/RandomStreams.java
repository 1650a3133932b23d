package dev.sinter.function.random;

import dev.sinter.vector.ArrayVector;
import dev.sinter.vector.ColumnVector;
import dev.sinter.vector.Scalar;
import dev.sinter.vector.Value;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.UUID;

/** The next value of a {@link RandomCall}. A worker's stream lives in its result holder. */
public final class RandomStreams {
    private static final String ALPHABET = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    private static final int UUID_LENGTH = 36;
    private static final int ID_BITS_PER_STREAM = 33;

    private RandomStreams() {}

    private static Random random(RandomCall draw, Value holder) {
        if (holder.state == null) {
            holder.state = new XorShift(draw.nextSeed());
        }
        return (Random) holder.state;
    }

    @Scalar(deterministic = false)
    public static void nextDouble(RandomCall draw, Value out) {
        out.real = random(draw, out).nextDouble();
    }

    @Scalar(deterministic = false)
    public static void nextGaussian(RandomCall draw, Value out) {
        out.real = random(draw, out).nextGaussian();
    }

    @Scalar(deterministic = false)
    public static void nextText(int length, RandomCall draw, Value out) {
        Random random = random(draw, out);
        byte[] text = out.buffer(length);
        for (int i = 0; i < length; i++) {
            // nextInt(bound) would not give Spark's sequence.
            int drawn = random.nextInt();
            text[i] = (byte) ALPHABET.charAt(Math.abs(drawn % ALPHABET.length()));
        }
        out.setBytes(text, 0, length);
    }

    @Scalar(deterministic = false)
    public static void nextId(RandomCall draw, Value out) {
        if (out.state == null) {
            out.state = draw;
            out.low = (long) draw.nextStream() << ID_BITS_PER_STREAM;
        } else {
            out.low++;
        }
    }

    /** Each half has a generator of its own with a secure seed, so that values are unique across processes too. */
    @Scalar(deterministic = false)
    public static void nextUuid(RandomCall draw, Value out) {
        if (out.state == null) {
            UUID seed = UUID.randomUUID();
            out.state = new SplittableRandom[] {
                new SplittableRandom(seed.getMostSignificantBits()),
                new SplittableRandom(seed.getLeastSignificantBits())
            };
        }
        SplittableRandom[] halves = (SplittableRandom[]) out.state;
        writeUuid(halves[0].nextLong(), halves[1].nextLong(), out);
    }

    @Scalar(deterministic = false)
    public static void nextSeededUuid(RandomCall draw, Value out) {
        if (out.state == null) {
            out.state = new MersenneTwister(draw.nextSeed());
        }
        Random random = (Random) out.state;
        writeUuid(random.nextLong(), random.nextLong(), out);
    }

    @Scalar(deterministic = false, nulls = "$0")
    public static void nextOrder(ColumnVector arrays, int row, RandomCall draw, Value out) {
        if (out.state == null) {
            out.state =
                    new Shuffle(draw.ordered() ? new MersenneTwister(draw.nextSeed()) : new XorShift(draw.nextSeed()));
        }
        ((Shuffle) out.state).permute((ArrayVector) arrays, row, out);
    }

    /** Six of the bits give way to the version and the variant. */
    private static void writeUuid(long highBits, long lowBits, Value out) {
        long high = (highBits & ~0xF000L) | 0x4000L;
        long low = (lowBits & (-1L >>> 2)) | Long.MIN_VALUE;
        byte[] text = out.buffer(UUID_LENGTH);
        int at = 0;
        for (int digit = 0; digit < 32; digit++) {
            if (digit == 8 || digit == 12 || digit == 16 || digit == 20) {
                text[at++] = '-';
            }
            long half = digit < 16 ? high : low;
            text[at++] = (byte) ALPHABET.charAt((int) (half >>> (60 - 4 * (digit % 16))) & 15);
        }
        out.setBytes(text, 0, UUID_LENGTH);
    }
}
