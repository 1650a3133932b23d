package dev.sinter.printer;

import dev.sinter.expression.Attribute;
import dev.sinter.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The names of inner queries' columns, which only the printed text itself reads. */
final class InnerNames {
    private static final int LONGEST = 64;

    private InnerNames() {}

    /** The attributes' own names where those are plain and differ in more than case. */
    static List<String> of(List<Attribute> attributes) {
        Map<String, Integer> uses = new HashMap<>();
        List<String> names = new ArrayList<>();
        for (Attribute attribute : attributes) {
            String base = isPlain(attribute.name()) ? attribute.name() : "col";
            String name = base;
            while (uses.putIfAbsent(Names.key(name), 1) != null) {
                name = base + "_" + uses.merge(Names.key(base), 1, Integer::sum);
            }
            names.add(name);
        }
        return names;
    }

    /** Whether the name at a position is plain, and no other is the same in any case. */
    static boolean identifies(List<String> names, int position) {
        int count = 0;
        for (String name : names) {
            count += name.equalsIgnoreCase(names.get(position)) ? 1 : 0;
        }
        return count == 1 && isPlain(names.get(position));
    }

    private static boolean isPlain(String name) {
        for (int i = 0; i < name.length(); i++) {
            char next = name.charAt(i);
            if (next > 'z' || !(Character.isLetterOrDigit(next) || next == '_')) {
                return false;
            }
        }
        return !name.isEmpty() && name.length() <= LONGEST;
    }
}
