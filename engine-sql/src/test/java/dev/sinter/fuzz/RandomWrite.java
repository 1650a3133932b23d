package dev.sinter.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/**
 * A statement over tables of one column {@code v}, and what it does to a model of them when it runs alone.
 *
 * @param present the tables without which it fails
 * @param effect changes the model, and gives the number of rows that the statement reports, or -1 if it fails
 */
record RandomWrite(String sql, List<String> present, ToLongFunction<Map<String, List<Long>>> effect) {
    static final List<String> IN_MEMORY = List.of("a", "b");
    static final List<String> IN_FILES = List.of("f", "g");

    /** Its function {@code nap} gives its argument after a pause, in which other writers get their chance. */
    static RandomWrite of(List<String> tables, Dice dice) {
        String target = dice.pick(tables);
        String source = dice.pick(tables);
        long number = dice.below(6);
        List<String> both = List.of(target, source);
        Query query = query(source, number, dice);
        return switch (dice.below(IN_MEMORY.contains(target) ? 14 : 7)) {
            case 0, 1 ->
                new RandomWrite(
                        "INSERT INTO " + target + " VALUES (" + number + ")",
                        List.of(target),
                        model -> append(model, target, List.of(number)));
            case 2, 3 ->
                new RandomWrite(
                        "INSERT INTO " + target + " " + query.sql,
                        both,
                        model -> append(model, target, query.rows.apply(model.get(source))));
            case 4, 5 ->
                new RandomWrite(
                        "INSERT OVERWRITE " + target + " " + query.sql,
                        both,
                        model -> replace(model, target, query.rows.apply(model.get(source))));
            case 6 -> multiInsert(source, target, dice.pick(tables));
            case 7, 8 ->
                new RandomWrite(
                        "CREATE OR REPLACE TABLE " + target + " AS " + query.sql,
                        List.of(source),
                        model -> replace(model, target, query.rows.apply(model.get(source))));
            case 9 ->
                new RandomWrite(
                        "CREATE TABLE IF NOT EXISTS " + target + " AS " + query.sql,
                        List.of(),
                        model -> model.containsKey(target)
                                ? 0
                                : model.containsKey(source)
                                        ? replace(model, target, query.rows.apply(model.get(source)))
                                        : -1);
            case 10 ->
                new RandomWrite(
                        "DELETE FROM " + target + " WHERE nap(v) IN (SELECT v + 1 FROM " + source + ")",
                        both,
                        model -> {
                            List<Long> kept = new ArrayList<>(model.get(target));
                            kept.removeIf(v -> model.get(source).contains(v - 1));
                            return model.get(target).size() - replace(model, target, kept);
                        });
            case 11 ->
                new RandomWrite(
                        "TRUNCATE TABLE " + target, List.of(target), model -> replace(model, target, List.of()));
            case 12 ->
                new RandomWrite(
                        "DROP TABLE " + target, List.of(target), model -> model.remove(target) == null ? -1 : 0);
            default -> rename(target, IN_MEMORY.get(1 - IN_MEMORY.indexOf(target)));
        };
    }

    /** Changes a model as the statement would, and gives what it reports, or -1 if it would fail. */
    long applyTo(Map<String, List<Long>> model) {
        return model.keySet().containsAll(present) ? effect.applyAsLong(model) : -1;
    }

    private record Query(String sql, Function<List<Long>, List<Long>> rows) {}

    private static Query query(String table, long number, Dice dice) {
        String source = dice.oneIn(3) ? "view_of_" + table : table;
        return switch (dice.below(3)) {
            case 0 -> new Query("SELECT nap(count(*)) AS v FROM " + source, rows -> List.of((long) rows.size()));
            case 1 ->
                new Query(
                        "SELECT nap(v) + 1 AS v FROM " + source + " WHERE v <> " + number,
                        rows -> rows.stream()
                                .filter(v -> v != number)
                                .map(v -> v + 1)
                                .toList());
            default ->
                new Query(
                        "SELECT nap(" + number + "L) AS v WHERE NOT EXISTS (SELECT 1 FROM " + source
                                + " WHERE nap(v) = " + number + ")",
                        rows -> rows.contains(number) ? List.of() : List.of(number));
        };
    }

    private static RandomWrite multiInsert(String source, String first, String second) {
        return new RandomWrite(
                "FROM " + source + " INSERT OVERWRITE " + first + " SELECT nap(v) + 2 INSERT INTO " + second
                        + " SELECT count(*)",
                List.of(source, first, second),
                model -> {
                    List<Long> rows = model.get(source);
                    return replace(model, first, rows.stream().map(v -> v + 2).toList())
                            + append(model, second, List.of((long) rows.size()));
                });
    }

    private static RandomWrite rename(String from, String to) {
        return new RandomWrite("ALTER TABLE " + from + " RENAME TO " + to, List.of(from), model -> {
            if (model.containsKey(to)) {
                return -1;
            }
            model.put(to, model.remove(from));
            return 0;
        });
    }

    private static long append(Map<String, List<Long>> model, String table, List<Long> rows) {
        List<Long> all = new ArrayList<>(model.get(table));
        all.addAll(rows);
        replace(model, table, all);
        return rows.size();
    }

    private static long replace(Map<String, List<Long>> model, String table, List<Long> rows) {
        model.put(table, rows.stream().sorted().toList());
        return rows.size();
    }

    @Override
    public String toString() {
        return sql;
    }
}
