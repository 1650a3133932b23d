package dev.sinter.files.compression.zstd;

import static dev.sinter.files.compression.zstd.ZstdFormat.LONGEST_HUFFMAN_CODE;

import java.util.Arrays;

/** A prefix code for bytes, the frequent ones getting the short codes, in the canonical form that weights describe. */
final class HuffmanCode {
    private static final int BYTES = 256;
    private static final int SPACE = 1 << LONGEST_HUFFMAN_CODE;
    private static final int MOST_UNCOMPRESSED_WEIGHTS = 128;

    /** By byte: its code, above eight bits for the code's length. */
    final int[] codes = new int[BYTES];

    /** The bytes that occur, each below its count, from the rarest on. */
    private final int[] sorted = new int[BYTES];
    /** For those bytes and then the tree's inner nodes. */
    private final int[] totals = new int[2 * BYTES];
    /** For each node first its parent, and then its depth. */
    private final int[] depths = new int[2 * BYTES];

    private final int[] weights = new int[BYTES];
    private final int[] weightCounts = new int[LONGEST_HUFFMAN_CODE + 1];
    private final FseEncoder weightEncoder = new FseEncoder();
    private int lastByte;

    /** Follows how often each byte occurs, of which two at least do. Returns the bits that they will take. */
    int fit(int[] counts) {
        int used = 0;
        for (int value = 0; value < BYTES; value++) {
            if (counts[value] > 0) {
                sorted[used++] = counts[value] << 8 | value;
                lastByte = value;
            }
        }
        sort(used);
        buildTree(used);
        limitDepths(used);
        return assignCodes(used);
    }

    /** Shell's sort. The JDK's is too large to be worth compiling for so few numbers. */
    private void sort(int count) {
        for (int gap = 40; gap > 0; gap /= 3) {
            for (int i = gap; i < count; i++) {
                int value = sorted[i];
                int at = i;
                for (; at >= gap && sorted[at - gap] > value; at -= gap) {
                    sorted[at] = sorted[at - gap];
                }
                sorted[at] = value;
            }
        }
    }

    /** Inner nodes are made in rising order, so the lightest node is the next leaf or the next of them. */
    private void buildTree(int leaves) {
        for (int i = 0; i < leaves; i++) {
            totals[i] = sorted[i] >>> 8;
        }
        int leaf = 0;
        int inner = leaves;
        int root = 2 * leaves - 2;
        for (int node = leaves; node <= root; node++) {
            totals[node] = 0;
            for (int side = 0; side < 2; side++) {
                int child = leaf < leaves && (inner == node || totals[leaf] <= totals[inner]) ? leaf++ : inner++;
                totals[node] += totals[child];
                depths[child] = node;
            }
        }
        depths[root] = 0;
        for (int node = root - 1; node >= 0; node--) {
            depths[node] = depths[depths[node]] + 1;
        }
    }

    /** Cuts long codes, pays for that by lengthening the rarest others, and gives what is then left to the frequent. */
    private void limitDepths(int leaves) {
        int free = SPACE;
        for (int i = 0; i < leaves; i++) {
            depths[i] = Math.min(depths[i], LONGEST_HUFFMAN_CODE);
            free -= SPACE >> depths[i];
        }
        for (int i = 0; free < 0; i++) {
            while (free < 0 && depths[i] < LONGEST_HUFFMAN_CODE) {
                free += SPACE >> ++depths[i];
            }
        }
        for (int i = leaves - 1; free > 0; i = (i == 0 ? leaves : i) - 1) {
            if (SPACE >> depths[i] <= free) {
                free -= SPACE >> depths[i]--;
            }
        }
    }

    private int assignCodes(int leaves) {
        int longest = 0;
        for (int i = 0; i < leaves; i++) {
            longest = Math.max(longest, depths[i]);
        }
        Arrays.fill(weights, 0);
        Arrays.fill(weightCounts, 0);
        int bits = 0;
        for (int i = 0; i < leaves; i++) {
            weights[sorted[i] & 255] = longest + 1 - depths[i];
            weightCounts[longest + 1 - depths[i]]++;
            bits += totals[i] * depths[i];
        }
        // The longest codes come first, and those of one length in the order of their bytes.
        int[] next = new int[weightCounts.length];
        for (int weight = 2; weight <= longest; weight++) {
            next[weight] = (next[weight - 1] + weightCounts[weight - 1]) / 2;
        }
        for (int value = 0; value <= lastByte; value++) {
            codes[value] = next[weights[value]]++ << 8 | (longest + 1 - weights[value]);
        }
        weightCounts[0] = lastByte + 1 - leaves;
        weightCounts[weights[lastByte]]--;
        return bits;
    }

    /** Writes the weights of all but the last byte. Returns where they end, or -1 if the format cannot express them. */
    int describe(byte[] out, int start) {
        int end = lastByte < 2 ? -1 : compressWeights(out, start + 1);
        int plainEnd = start + 1 + (lastByte + 1) / 2;
        if (end >= 0 && end - start <= 128 && (end < plainEnd || lastByte > MOST_UNCOMPRESSED_WEIGHTS)) {
            out[start] = (byte) (end - start - 1);
            return end;
        }
        if (lastByte > MOST_UNCOMPRESSED_WEIGHTS) {
            return -1;
        }
        out[start] = (byte) (127 + lastByte);
        for (int i = 0; i < lastByte; i += 2) {
            out[start + 1 + i / 2] = (byte) (weights[i] << 4 | (i + 1 < lastByte ? weights[i + 1] : 0));
        }
        return plainEnd;
    }

    /** One state has the even weights, and another the odd ones. */
    private int compressWeights(byte[] out, int start) {
        weightEncoder.fit(weightCounts, lastByte, ZstdFormat.LARGEST_WEIGHTS_LOG);
        if (weightEncoder.distribution.log == 0) {
            return -1;
        }
        BitWriter bits = new BitWriter(out, weightEncoder.distribution.write(out, start));
        int[] states = new int[2];
        for (int i = lastByte - 1; i >= 0; i--) {
            states[i % 2] = i >= lastByte - 2
                    ? weightEncoder.start(weights[i])
                    : weightEncoder.encode(states[i % 2], weights[i], bits);
            bits.flush();
        }
        weightEncoder.end(states[1], bits);
        weightEncoder.end(states[0], bits);
        return bits.endWithMark();
    }
}
