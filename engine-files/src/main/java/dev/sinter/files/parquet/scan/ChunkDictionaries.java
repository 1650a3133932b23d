package dev.sinter.files.parquet.scan;

import dev.sinter.SinterException;
import dev.sinter.files.parquet.metadata.Footer;
import dev.sinter.files.parquet.metadata.RowGroupMetadata;
import dev.sinter.files.parquet.metadata.SchemaNode;
import dev.sinter.files.parquet.page.PageReader;
import dev.sinter.memory.RevocableMemory;
import dev.sinter.query.QueryContext;
import dev.sinter.types.AtomicType;
import dev.sinter.vector.BytesVector;
import dev.sinter.vector.dictionary.Dictionary;

/** Gathers the strings of a column from its chunks' dictionaries. It trusts the pages' own headers, not the footer. */
final class ChunkDictionaries {
    private ChunkDictionaries() {}

    /** Adds every entry. False if a page does without its dictionary, or there are more than {@code most} in all. */
    static boolean addAll(Footer footer, SchemaNode leaf, Dictionary.Interner strings, int most, QueryContext context) {
        // It is never left until it is closed, so nothing is dropped.
        RevocableMemory memory = context.memory().revocable("a page of a Parquet column", () -> 0);
        try {
            memory.enter();
            PageReader pages = new PageReader(footer, leaf, memory);
            BytesVector entries = new BytesVector(AtomicType.BINARY, most);
            for (RowGroupMetadata group : footer.rowGroups()) {
                context.cancellation().check();
                pages.open(group.chunk(leaf));
                boolean hasDictionary = false;
                while (pages.next()) {
                    hasDictionary |= pages.isDictionary;
                    boolean coded = pages.isDictionary
                            ? add(pages, entries, strings, most)
                            : hasDictionary && pages.encoding.usesDictionary();
                    if (!coded) {
                        return false;
                    }
                }
            }
            return true;
        } catch (SinterException | RevocableMemory.Refused e) {
            // The scan reports a fault with its place, if it comes that far.
            context.cancellation().check();
            return false;
        } finally {
            memory.close();
            memory.leave();
        }
    }

    private static boolean add(PageReader pages, BytesVector entries, Dictionary.Interner strings, int most) {
        if (pages.valueCount > most) {
            return false;
        }
        pages.load();
        if (pages.valuesEnd - pages.valuesStart > 256L * most) {
            return false;
        }
        PageValues.locate(pages.data, pages.valuesStart, pages.valuesEnd, pages.valueCount, entries);
        for (int i = 0; i < pages.valueCount; i++) {
            if (strings.codeOf(entries.data, entries.starts[i], entries.lengths[i]) >= most) {
                return false;
            }
        }
        return true;
    }
}
