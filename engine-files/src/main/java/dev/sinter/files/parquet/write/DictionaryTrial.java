package dev.sinter.files.parquet.write;

/**
 * Decides from the start of each chunk of a column whether a dictionary will pay. After a failure the next chunks go
 * without a trial, ever more of them. The workers and files of one write share it.
 */
final class DictionaryTrial {
    /** So many values are enough to judge by. */
    static final int VALUES = 16_384;

    /** A dictionary of more entries takes longer than the codec would, which finds many of the repeats too. */
    private static final int MOST_ENTRIES = 32_768;
    /** With so many values for each entry a dictionary is kept, since readers test a condition once for each entry. */
    private static final int AMPLE_USES = 32;

    /** A dictionary that already saves most of so large a page is kept, whatever is to come. */
    private static final int LARGE_PAGE = 1 << 20;

    private static final int LONGEST_PAUSE = 15;

    private int pause;
    private int chunksToSkip;

    /** Whether the chunk that now starts should begin with a dictionary. */
    synchronized boolean isDue() {
        if (chunksToSkip == 0) {
            return true;
        }
        chunksToSkip--;
        return false;
    }

    /** Judges by the indexes in the open page, for a chunk that is expected to have so many values in all. */
    boolean passes(ChunkDictionary dictionary, ValueEncoder values, double expectedValues) {
        int count = values.numbers.size;
        if (count == 0) {
            return false;
        }
        double entries = expectedEntries(values.numbers, dictionary.size(), expectedValues);
        double bitsPerValue = entries * dictionary.bitsPerEntry() / expectedValues + RunEncoder.widthOf((int) entries);
        double mostEntries = Math.min(expectedValues / 2, Math.max(MOST_ENTRIES, expectedValues / 4));
        boolean pays = entries * AMPLE_USES <= expectedValues
                || (entries <= mostEntries && bitsPerValue < values.bitsPerValue(dictionary))
                || dictionary.expandedBytes(values.numbers) > Math.max(LARGE_PAGE, 4L * dictionary.page.size);
        if (pays || count >= VALUES / 4) {
            remember(pays);
        }
        return pays;
    }

    private synchronized void remember(boolean passed) {
        pause = passed ? 0 : Math.min(2 * pause + 1, LONGEST_PAUSE);
        chunksToSkip = pause;
    }

    /**
     * New values grow rarer at a steady rate. If the third quarter of the trial brought 1,000 and the fourth 800, then 640,
     * 512 and so on are to come.
     */
    private static double expectedEntries(Longs indexes, int entries, double expectedValues) {
        int quarter = indexes.size / 4;
        if (quarter == 0) {
            return entries * expectedValues / indexes.size;
        }
        int afterThree = entriesAmong(indexes.data, indexes.size - quarter);
        int third = afterThree - entriesAmong(indexes.data, indexes.size - 2 * quarter);
        int fourth = entries - afterThree;
        double quartersToCome = (expectedValues - indexes.size) / quarter;
        if (fourth >= third) {
            return entries + fourth * quartersToCome;
        }
        double rate = (double) fourth / third;
        return entries + fourth * rate * (1 - Math.pow(rate, quartersToCome)) / (1 - rate);
    }

    private static int entriesAmong(long[] indexes, int count) {
        int greatest = 0;
        for (int i = 0; i < count; i++) {
            greatest = Math.max(greatest, (int) indexes[i]);
        }
        return greatest + 1;
    }
}
