package dev.sinter.function;

import dev.sinter.function.conditional.ConditionalFunctions;
import java.util.ArrayList;
import java.util.List;

/**
 * The built-in families. The compiler copies each {@code NAMES} constant here, so listing a family does not load it.
 */
final class Families {
    private Families() {}

    static List<Family> builtIn() {
        List<Family> all = new ArrayList<>();
        all.add(new Family("conditional.ConditionalFunctions", ConditionalFunctions.NAMES));
        return all;
    }
}
