package dev.sinter.variant.binary;

import dev.sinter.SinterException;
import dev.sinter.vector.ValueLimits;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The way to a value in a variant: {@code $} and then any of {@code .key}, {@code ['key']} and {@code [index]}. */
public final class VariantPath {
    private final String text;

    /** For each step its key, which counts where its index is {@link Variant#ABSENT}. */
    private final byte[][] keys;

    private final int[] indexes;

    private VariantPath(String text, List<Object> steps) {
        this.text = text;
        keys = new byte[steps.size()][];
        indexes = new int[steps.size()];
        for (int i = 0; i < indexes.length; i++) {
            keys[i] = steps.get(i) instanceof String key ? key.getBytes(StandardCharsets.UTF_8) : new byte[0];
            indexes[i] = steps.get(i) instanceof Integer index ? index : Variant.ABSENT;
        }
    }

    public static VariantPath of(String text) {
        VariantPath path = parse(text);
        if (path == null) {
            throw new SinterException(
                    "22023",
                    "'" + text + "' is no path into a variant: write $ and then any of .name, ['name'] and [0]");
        }
        return path;
    }

    /** Null if the text is no path. */
    public static @Nullable VariantPath parse(String text) {
        ValueLimits.checkSyntax("A variant's path", text);
        List<Object> steps = new ArrayList<>();
        int at = text.startsWith("$") ? 1 : -1;
        while (at > 0 && at < text.length()) {
            at = text.charAt(at) == '.'
                    ? name(text, at + 1, steps)
                    : text.charAt(at) == '[' ? bracket(text, at + 1, steps) : -1;
        }
        return at < 0 ? null : new VariantPath(text, steps);
    }

    private static int name(String text, int start, List<Object> steps) {
        int end = start;
        while (end < text.length() && text.charAt(end) != '.' && text.charAt(end) != '[') {
            end++;
        }
        steps.add(text.substring(start, end));
        return end > start ? end : -1;
    }

    private static int bracket(String text, int start, List<Object> steps) {
        if (text.startsWith("'", start) || text.startsWith("\"", start)) {
            int end = text.indexOf(text.charAt(start), start + 1);
            if (end < 0 || !text.startsWith("]", end + 1)) {
                return -1;
            }
            steps.add(text.substring(start + 1, end));
            return end + 2;
        }
        int end = start;
        long index = 0;
        for (; end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9'; end++) {
            index = 10 * index + text.charAt(end) - '0';
            if (index > Integer.MAX_VALUE) {
                return -1;
            }
        }
        steps.add((int) index);
        return end > start && text.startsWith("]", end) ? end + 1 : -1;
    }

    public int length() {
        return indexes.length;
    }

    /** The kind of container that a step goes into. */
    public VariantKind container(int step) {
        return indexes[step] == Variant.ABSENT ? VariantKind.OBJECT : VariantKind.ARRAY;
    }

    public byte[] key(int step) {
        return keys[step];
    }

    public int index(int step) {
        return indexes[step];
    }

    /** Which item of a container of its kind a step names, or {@link Variant#ABSENT}. */
    public int itemIn(Variant variant, int container, int step) {
        if (indexes[step] == Variant.ABSENT) {
            return variant.indexOf(container, keys[step]);
        }
        return indexes[step] < variant.count(container) ? indexes[step] : Variant.ABSENT;
    }

    /** The position that the path leads to from a value, or {@link Variant#ABSENT}. */
    public int find(Variant variant, int root) {
        int at = root;
        for (int step = 0; step < indexes.length; step++) {
            int item = variant.kind(at) == container(step) ? itemIn(variant, at, step) : Variant.ABSENT;
            if (item == Variant.ABSENT) {
                return item;
            }
            at = variant.item(at, item);
        }
        return at;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof VariantPath that && text.equals(that.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
