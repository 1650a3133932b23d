package dev.sinter.files.format;

import dev.sinter.SinterException;
import dev.sinter.files.access.DataFile;
import dev.sinter.query.QueryContext;
import dev.sinter.types.Schema;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The columns of some files as a sample shows them, for one statement. Its scans check the guess as they read, so that
 * the text is passed over once and not twice.
 *
 * <pre>
 * schema ── require ── open, for each file and scan ── confirm ── rows may leave
 *    └─────────── any failure, or no confirmation ────────┴── revised ── the statement starts again
 * </pre>
 *
 * <p>Nobody sees a row, a type or an error of the statement before {@link #confirm} has said yes. After any failure the
 * statement starts again, at the last with {@link FileFormat#inferTogether}, which then reports whatever is wrong with
 * the files. So a guess may be wrong, a scan under it may give wrong values, and either may fail with any {@link
 * SinterException} when it meets something unusual. Only a yes must be right, and after it a scan must give the
 * errors that a user is to see. {@link GuessStanding} keeps the two apart.
 */
public interface SchemaGuess {
    /** The guessed columns, as {@link FileFormat#finish} would leave them. */
    Schema schema();

    /**
     * Names the columns of {@link #schema} whose types matter to the statement. Scans read no others, but may read fewer.
     * It is called once, before the first scan and before {@link #confirm}.
     */
    void require(BitSet ordinals);

    /**
     * As {@link FileFormat#open}, under the guess. The scan should check all required columns of what it reads, remember
     * which morsels it has checked to their ends, and throw {@link #refuted} as soon as it finds the guess wrong. A file
     * may be read by several scans at once, in part, or not at all.
     */
    FileScan open(DataFile file);

    /**
     * Reads whatever the scans have left unchecked, and says whether all of this holds:
     *
     * <ul>
     *   <li>a survey of the whole files would not fail;
     *   <li>it would find the same names in the same order, and the same types for the required columns;
     *   <li>after it, scans would give just the values and errors that they give under the guess.
     * </ul>
     *
     * Scans may be paused in the middle of a morsel meanwhile, and go on afterwards.
     */
    boolean confirm(QueryContext context);

    /**
     * After a failure, a better guess that keeps what has been checked, so that the survey need not start from nothing.
     * It is this guess if nothing speaks against it yet, and null if only a whole survey will do. It is asked once at
     * most, and only after {@link #require}. A new guess is told of the required columns again.
     */
    default @Nullable SchemaGuess revised(QueryContext context) {
        return null;
    }

    /** Stops a statement whose guess is wrong. No user sees it. */
    static SinterException refuted() {
        return SinterException.internal("the types that were guessed for some files are wrong");
    }
}
