package dev.sinter.table;

import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What ALTER TABLE makes of a table's columns.
 *
 * @param schema the columns afterwards
 * @param partitionColumns their names afterwards
 * @param effects the kinds of change that lead there, by which a table tells whether its rows can stay as they are stored
 * @param sources gives the old name of the column or field at a new path, or null if it was added
 */
public record ColumnAlteration(
        Schema schema,
        List<String> partitionColumns,
        Set<Effect> effects,
        Function<List<String>, @Nullable String> sources) {
    /** What becomes of the keys of a table that had some columns. A key goes with any of its columns. */
    public List<UniqueKey> keys(List<UniqueKey> keys, Schema before) {
        List<@Nullable String> oldNames = new ArrayList<>();
        for (Field field : schema.fields()) {
            oldNames.add(sources.apply(List.of(field.name())));
        }
        List<UniqueKey> kept = new ArrayList<>();
        for (UniqueKey key : keys) {
            List<Integer> ordinals = new ArrayList<>();
            for (int ordinal : key.ordinals()) {
                ordinals.add(oldNames.indexOf(before.field(ordinal).name()));
            }
            if (!ordinals.contains(-1)) {
                kept.add(new UniqueKey(key.name(), ordinals, key.primary()));
            }
        }
        return kept;
    }

    /** A kind of change to a column, or to a field within one. */
    public enum Effect {
        ADD("ADD COLUMN"),
        /** The rows that are there get a value in a new column. */
        FILL("ADD COLUMN with a DEFAULT"),
        MOVE("FIRST or AFTER"),
        RENAME("RENAME COLUMN"),
        DROP("DROP COLUMN"),
        /** Every old value is one of the new type too. */
        WIDEN("a change of type"),
        REQUIRE("NOT NULL"),
        RELAX("DROP NOT NULL");

        private final String clause;

        Effect(String clause) {
            this.clause = clause;
        }

        /** As messages name it. */
        public String clause() {
            return clause;
        }
    }

    /**
     * The table that is to take the old one's place.
     *
     * @param filler what must get the old rows in their new form; null if the table reads the rows that the old one did
     */
    public record Result(Table table, @Nullable TableWriter filler) {}
}
