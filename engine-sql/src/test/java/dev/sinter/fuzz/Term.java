package dev.sinter.fuzz;

import java.util.List;
import java.util.stream.Collectors;

/** An expression in SQL, often a column's name, with its kind. */
record Term(String sql, Kind kind) {
    static String list(List<Term> terms) {
        return terms.stream().map(Term::sql).collect(Collectors.joining(", "));
    }
}
