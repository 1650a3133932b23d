package dev.sinter.jdbc;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Snapshot isolation over tables of a key and a value, as plainly as it can be said. */
final class TransactionModel {
    /** One version of a row. An update makes another, even with the same value. */
    record Row(long version, int value) {}

    /** A table is replaced by one with another {@code identity}. */
    record Table(long identity, TreeMap<Integer, Row> rows) {
        Table copy() {
            return new Table(identity, new TreeMap<>(rows));
        }
    }

    /** What a transaction sees, and which tables it has written or has emptied or replaced whole. */
    record State(Map<String, Table> tables, Set<String> written, Set<String> whole) {
        State copy() {
            Map<String, Table> copies = new HashMap<>();
            tables.forEach((name, table) -> copies.put(name, table.copy()));
            return new State(copies, new HashSet<>(written), new HashSet<>(whole));
        }

        TreeMap<Integer, Row> rows(String table) {
            return tables.get(table).rows();
        }

        List<String> lines(String table) {
            List<String> lines = new ArrayList<>();
            rows(table).forEach((key, row) -> lines.add(key + "|" + row.value()));
            return lines;
        }
    }

    private State committed = new State(new HashMap<>(), Set.of(), Set.of());
    private long versions;

    TransactionModel(List<String> names) {
        names.forEach(name -> committed.tables().put(name, new Table(next(), new TreeMap<>())));
    }

    long next() {
        return ++versions;
    }

    State snapshot() {
        return committed.copy();
    }

    /** Whether a table that a transaction has emptied or replaced was committed to since, perhaps to no effect. */
    static boolean mayLose(State own, Set<String> writtenSince) {
        return own.whole().stream().anyMatch(writtenSince::contains);
    }

    /** The first committer wins. Says whether this one is. */
    boolean commit(State base, State own) {
        State merged = committed.copy();
        for (String name : own.written()) {
            Table now = committed.tables().get(name);
            if (now.identity() != base.tables().get(name).identity()) {
                return false;
            }
            if (own.whole().contains(name)) {
                if (!now.rows().equals(base.rows(name))) {
                    return false;
                }
                merged.tables().put(name, own.tables().get(name).copy());
            } else if (!merge(base.rows(name), own.rows(name), merged.rows(name))) {
                return false;
            }
        }
        committed = merged;
        return true;
    }

    private static boolean merge(Map<Integer, Row> base, Map<Integer, Row> own, Map<Integer, Row> latest) {
        for (Map.Entry<Integer, Row> old : base.entrySet()) {
            if (!old.getValue().equals(own.get(old.getKey())) && !latest.remove(old.getKey(), old.getValue())) {
                return false;
            }
        }
        for (Map.Entry<Integer, Row> row : own.entrySet()) {
            if (!row.getValue().equals(base.get(row.getKey())) && latest.put(row.getKey(), row.getValue()) != null) {
                return false;
            }
        }
        return true;
    }
}
