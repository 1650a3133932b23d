package dev.sinter.connect.source;

import dev.sinter.SinterException;
import dev.sinter.files.access.FileOptions;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * The engine refuses an option of files that nobody has, since it is probably misspelled. Spark ignores it, so a program
 * that was right there is right without it.
 */
public final class UnknownOptions {
    private UnknownOptions() {}

    /** Leaves out each option that the work refuses as unknown, which it does before it reads or changes anything. */
    public static <T> T without(Map<String, String> options, Function<Map<String, String>, T> work) {
        Map<String, String> known = new HashMap<>(options);
        while (true) {
            try {
                return work.apply(known);
            } catch (SinterException e) {
                String name = e.parameters().get("option");
                if (!FileOptions.UNKNOWN.equals(e.condition())
                        || !known.keySet().removeIf(key -> key.equalsIgnoreCase(name))) {
                    throw e;
                }
                System.getLogger("dev.sinter.connect")
                        .log(System.Logger.Level.WARNING, e.reason() + ", and is ignored as in Spark");
            }
        }
    }
}
