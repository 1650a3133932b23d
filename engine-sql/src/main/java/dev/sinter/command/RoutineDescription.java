package dev.sinter.command;

import dev.sinter.catalog.Routine;
import dev.sinter.context.Dialect;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The lines of DESCRIBE FUNCTION for a function that is written in SQL, laid out as Spark's are. */
final class RoutineDescription {
    private static final DateTimeFormatter CREATED =
            DateTimeFormatter.ofPattern("EEE MMM dd HH:mm:ss zzz yyyy", Locale.US);

    private RoutineDescription() {}

    static List<List<String>> rows(Routine routine, boolean extended) {
        Routine.Signature signature = routine.signature();
        Map<String, List<String>> parts = new LinkedHashMap<>();
        parts.put("Function:", List.of(routine.fullName()));
        parts.put("Type:", List.of(signature.table() ? "TABLE" : "SCALAR"));
        parts.put("Input:", signature.parameters().isEmpty() ? List.of("()") : lines(signature.parameters(), extended));
        parts.put(
                "Returns:",
                signature.table()
                        ? lines(signature.results(), extended)
                        : List.of(typeOf(signature.results().get(0))));
        if (extended) {
            Routine.Characteristics declared = routine.characteristics();
            parts.put("Comment:", declared.comment() == null ? List.of() : List.of(declared.comment()));
            parts.put("Deterministic:", List.of(String.valueOf(declared.deterministic())));
            parts.put(
                    "Data Access:",
                    List.of(Boolean.TRUE.equals(declared.readsData()) ? "READS SQL DATA" : "CONTAINS SQL"));
            parts.put("Configs:", settingsOf(routine.body().dialect()));
            parts.put(
                    "Create Time:",
                    List.of(CREATED.format(
                            routine.created().atZone(routine.body().dialect().zone()))));
            parts.put("Body:", List.of(routine.bodyText()));
        }
        int width = parts.keySet().stream().mapToInt(String::length).max().orElseThrow();
        List<List<String>> rows = new ArrayList<>();
        parts.forEach((label, lines) -> {
            for (int i = 0; i < lines.size(); i++) {
                rows.add(List.of(padded(i == 0 ? label : "", width) + " " + lines.get(i)));
            }
        });
        return rows;
    }

    private static List<String> settingsOf(Dialect dialect) {
        Map<String, String> settings = new TreeMap<>(dialect.sparkSettings());
        settings.put("spark.sql.ansi.enabled", String.valueOf(dialect.ansi()));
        settings.put("spark.sql.session.timeZone", dialect.zone().getId());
        return settings.entrySet().stream().map(Object::toString).toList();
    }

    private static List<String> lines(List<Routine.Slot> slots, boolean extended) {
        int names = 0;
        int types = 0;
        for (Routine.Slot slot : slots) {
            names = Math.max(names, slot.name().length());
            types = Math.max(types, typeOf(slot).length());
        }
        List<String> lines = new ArrayList<>();
        for (Routine.Slot slot : slots) {
            Routine.Default value = slot.defaultValue();
            lines.add(padded(slot.name(), names) + " " + padded(typeOf(slot), types)
                    + (extended && value != null ? " DEFAULT " + value.text() : "")
                    + (extended && slot.comment() != null ? " '" + slot.comment() + "'" : ""));
        }
        return lines;
    }

    private static String typeOf(Routine.Slot slot) {
        return slot.type().ddl();
    }

    private static String padded(String text, int width) {
        return text + " ".repeat(width - text.length());
    }
}
