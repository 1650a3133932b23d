package dev.sinter.files.compression.zstd;

import java.util.Arrays;

/**
 * The three numbers of a sequence, in the order of their tables. Each is stored as a code for a range, and extra bits for
 * the place in it: the literal length 26 is the code 20, whose range starts at 24, and the two bits 10.
 */
@SuppressWarnings("ImmutableEnumChecker") // The tables are only read.
enum SequenceField {
    LITERAL_LENGTH(9, 0, 16, new int[] {1, 1, 1, 1, 2, 2, 3, 3, 4}, 6, 16),
    OFFSET(8, 1, 0, new int[0], 0, 30),
    MATCH_LENGTH(9, 3, 32, new int[] {1, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5}, 7, 16);

    /** Of the number of states in a table. */
    final int largestLog;
    /** By code: the start of its range. */
    final int[] bases;
    /** By code. */
    final int[] extraBits;

    /** The ranges are single numbers, then irregular, and then each twice as long as the one before. */
    SequenceField(int largestLog, int least, int singles, int[] irregular, int fromBits, int toBits) {
        this.largestLog = largestLog;
        int regular = singles + irregular.length;
        extraBits = new int[regular + toBits - fromBits + 1];
        System.arraycopy(irregular, 0, extraBits, singles, irregular.length);
        for (int code = regular; code < extraBits.length; code++) {
            extraBits[code] = fromBits + code - regular;
        }
        bases = new int[extraBits.length];
        bases[0] = least;
        for (int code = 1; code < bases.length; code++) {
            bases[code] = bases[code - 1] + (1 << extraBits[code - 1]);
        }
    }

    int codeOf(int value) {
        int found = Arrays.binarySearch(bases, value);
        return found >= 0 ? found : -found - 2;
    }

    /** The distribution that a block may name instead of describing its own. */
    Distribution predefined() {
        if (this == LITERAL_LENGTH) {
            return Distribution.ofRuns(6, 1, 4, 1, 3, 11, 2, 3, 1, 9, 2, 1, 3, 1, 2, 5, 1, 4, -1);
        }
        return this == OFFSET
                ? Distribution.ofRuns(5, 6, 1, 3, 2, 15, 1, 5, -1)
                : Distribution.ofRuns(6, 1, 1, 1, 4, 1, 3, 6, 2, 37, 1, 7, -1);
    }
}
