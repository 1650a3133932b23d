package dev.sinter.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * A table, and the statements that make it in Sinter and in DuckDB.
 *
 * @param name its name
 * @param rows the most rows that it has
 * @param columns its columns, of which the first is unique
 * @param statements what makes it in Sinter
 * @param portableStatements what makes it in DuckDB, with only the portable columns
 */
record RandomTable(
        String name, int rows, List<Term> columns, List<String> statements, List<String> portableStatements) {
    static RandomTable of(String name, int rows, Dice dice) {
        List<Term> columns = new ArrayList<>(List.of(new Term("id", Kind.INTEGER)));
        List<String> types = new ArrayList<>(List.of("BIGINT"));
        List<Kind> kinds = new ArrayList<>(List.of(Kind.values()));
        kinds.addAll(List.of(Kind.INTEGER, Kind.INTEGER, Kind.STRING, Kind.DECIMAL));
        for (Kind kind : kinds) {
            columns.add(new Term("c" + columns.size(), kind));
            types.add(dice.pick(kind.types));
        }
        List<String> statements = new ArrayList<>();
        List<String> portable = new ArrayList<>();
        // A second load has other values, and so other ranges and dictionary entries.
        int split = dice.oneIn(2) ? rows : rows - dice.below(rows / 2 + 1);
        for (int load = 0; load < (split == rows ? 1 : 2); load++) {
            StringJoiner all = new StringJoiner(", ").add("id");
            StringJoiner some = new StringJoiner(", ").add("id");
            for (int i = 1; i < columns.size(); i++) {
                Kind kind = columns.get(i).kind();
                String value = "CAST(" + values(kind, types.get(i), dice) + " AS " + types.get(i) + ") AS c" + i;
                all.add(value);
                if (kind.portable) {
                    some.add(value);
                }
            }
            String start = (load == 0 ? "CREATE TABLE " + name + " AS" : "INSERT INTO " + name) + " SELECT ";
            String from = " FROM range(" + (load == 0 ? "0, " + split : split + ", " + rows) + ") r(id)";
            statements.add(start + all + from);
            portable.add(start + some + from);
        }
        for (int changes = dice.oneIn(4) ? 0 : 1 + dice.below(4); changes > 0; changes--) {
            int column = 1 + dice.below(kinds.size());
            Kind kind = columns.get(column).kind();
            boolean deletes = dice.oneIn(2);
            String change = deletes
                    ? "DELETE FROM " + name
                    : "UPDATE " + name + " SET c" + column + " = CAST(" + values(kind, types.get(column), dice) + " AS "
                            + types.get(column) + ")";
            String sql = change + " WHERE " + someRows(rows, dice);
            statements.add(sql);
            if (deletes || kind.portable) {
                portable.add(sql);
            }
        }
        return new RandomTable(name, rows, columns, statements, portable);
    }

    /** Mostly few enough for their groups to keep them, behind a mask. */
    private static String someRows(int rows, Dice dice) {
        int first = dice.below(rows + 1);
        return dice.pick(
                "id = " + dice.pick(List.of(0, first, rows - 1)),
                "id % " + dice.pick("2", "5", "7", "40", "1000") + " = 1",
                "id % 11 = " + dice.below(11),
                "id BETWEEN " + first + " AND " + (first + rows / 5));
    }

    private static String values(Kind kind, String type, Dice dice) {
        String scattered = "((id * " + (1 + dice.below(9000)) + " + " + dice.below(9000) + ") % 1000003)";
        String value = dice.oneIn(2) ? computed(kind, type, dice.oneIn(3) ? "id" : scattered, dice) : "";
        if (value.isEmpty()) {
            List<String> pool = new ArrayList<>(kind.literals);
            if (dice.oneIn(3)) {
                pool.addAll(kind.extremesOf(type));
                pool.addAll(kind.extremesOf(type));
            }
            int count = 1 + dice.below(7);
            StringBuilder choice = new StringBuilder("CASE " + scattered + " % " + count);
            for (int i = 0; i < count; i++) {
                choice.append(" WHEN " + i + " THEN CAST(" + dice.pick(pool) + " AS " + type + ")");
            }
            value = choice + " END";
        }
        int nullEvery = dice.pick(List.of(0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 3, 3, 5, 5, 5, 9, 9, 50, 50, 1));
        return nullEvery == 0
                ? value
                : "CASE WHEN " + scattered + " % 97 % " + nullEvery + " <> 0 THEN " + value + " END";
    }

    private static String computed(Kind kind, String type, String seed, Dice dice) {
        boolean narrow = type.equals("TINYINT") || type.equals("SMALLINT");
        String number = "(" + seed + " % " + (narrow ? "100" : dice.pick("4", "30", "5000", "90000")) + ")";
        return switch (kind) {
            case INTEGER ->
                number + (narrow ? "" : " * " + dice.pick("1", "1", "1", "20", "20000")) + " - " + dice.below(3);
            case DECIMAL -> number + " * 0.25";
            case STRING -> "'k' || CAST(" + number + " AS STRING)";
            case DATE -> "DATE '1970-01-01' + CAST(" + number + " AS INT)";
            default -> "";
        };
    }
}
