package dev.sinter.files;

import dev.sinter.SinterException;
import dev.sinter.files.access.DataFile;
import dev.sinter.files.format.FileFormat;
import dev.sinter.files.format.SchemaGuess;
import dev.sinter.query.QueryContext;
import dev.sinter.text.Names;
import dev.sinter.types.Schema;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The {@link SchemaGuess guesses} of one statement, and the columns whose types matter to it. */
public final class GuessedTypes {
    private final List<Entry> entries = new ArrayList<>();
    private final Set<String> used = new HashSet<>();
    private boolean usesAll;

    /** The guess that all mentions of the same files share. */
    static final class Entry {
        private final FileRequest request;
        private final List<DataFile> files;
        private SchemaGuess guess;
        private @Nullable BitSet required;

        private Entry(FileRequest request, List<DataFile> files, SchemaGuess guess) {
            this.request = request;
            this.files = files;
            this.guess = guess;
        }

        SchemaGuess guess() {
            return guess;
        }

        /** Fails unless the guess was made from just these files. */
        void checkFiles(List<DataFile> listed) {
            if (!files.equals(listed)) {
                throw new SinterException(
                        "58030",
                        "Cannot read " + files.get(0).path()
                                + ": it or the files beside it changed while the query was running");
            }
        }

        /** Fails unless the guess is being checked for all of these columns. */
        void checkColumns(List<Integer> ordinals) {
            for (int ordinal : ordinals) {
                if (required == null || !required.get(ordinal)) {
                    throw SchemaGuess.refuted();
                }
            }
        }
    }

    /** The guess for a table's files, or null if they are to be surveyed. */
    @Nullable
    Entry of(FileRequest request, FileFormat format, List<DataFile> files, QueryContext context) {
        for (Entry entry : entries) {
            if (entry.files.equals(files) && entry.request.equals(request)) {
                return entry;
            }
        }
        SchemaGuess guess = format.guess(files, context);
        if (guess == null) {
            return null;
        }
        Entry entry = new Entry(request, files, guess);
        entries.add(entry);
        return entry;
    }

    public boolean isEmpty() {
        return entries.isEmpty();
    }

    /** Notes that the statement depends on the type of any column of this name, or with null on those of all columns. */
    public void noteUse(@Nullable String column) {
        if (column == null) {
            usesAll = true;
        } else {
            used.add(Names.key(column));
        }
    }

    /** Tells the guesses which columns to check, once the statement is analyzed. */
    public void require() {
        for (Entry entry : entries) {
            Schema schema = entry.guess.schema();
            BitSet ordinals = new BitSet();
            for (int i = 0; i < schema.size(); i++) {
                ordinals.set(
                        i, usesAll || used.contains(Names.key(schema.field(i).name())));
            }
            if (entry.required == null) {
                entry.required = ordinals;
                entry.guess.require(ordinals);
            } else if (!entry.required.equals(ordinals)) {
                throw SchemaGuess.refuted();
            }
        }
    }

    /** Fails unless all guesses are right. */
    public void confirm(QueryContext context) {
        require();
        for (Entry entry : entries) {
            if (!entry.guess.confirm(context)) {
                throw SchemaGuess.refuted();
            }
        }
    }

    /** After a failure, mends the guesses that were wrong. False if one cannot be mended, or none is known to be wrong. */
    @SuppressWarnings("ReferenceEquality")
    public boolean revise(QueryContext context) {
        boolean any = false;
        for (Entry entry : entries) {
            SchemaGuess better = entry.required == null ? null : entry.guess.revised(context);
            if (better == null) {
                return false;
            }
            if (better != entry.guess) {
                any = true;
                entry.guess = better;
                entry.required = null;
            }
        }
        return any;
    }
}
