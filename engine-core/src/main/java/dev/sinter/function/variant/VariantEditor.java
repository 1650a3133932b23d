package dev.sinter.function.variant;

import dev.sinter.SinterException;
import dev.sinter.function.variant.VariantEdits.Edit;
import dev.sinter.variant.binary.Variant;
import dev.sinter.variant.binary.VariantBuilder;
import dev.sinter.variant.binary.VariantKind;
import dev.sinter.variant.binary.VariantPath;
import dev.sinter.vector.Value;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Copies variants with a change, for one call site and worker. A result may take the place of its source. */
final class VariantEditor {
    private final VariantBuilder builder;
    private final Variant source = new Variant();
    private final Variant added = new Variant();
    private final List<LastPath> paths = new ArrayList<>();
    private VariantPath path = VariantPath.of("$");
    private Edit edit = Edit.SET;
    private int addedAt;

    /** Where an edit failed: the step, and the value that it met. */
    private int failedStep;

    private int failedAt;

    private VariantEditor(Value caller) {
        builder = new VariantBuilder(caller);
    }

    static VariantEditor of(Value out) {
        if (out.state == null) {
            out.state = new VariantEditor(out);
        }
        return (VariantEditor) out.state;
    }

    /** The first, second or a later path of the call. */
    VariantPath path(int number, Value text) {
        while (paths.size() <= number) {
            paths.add(new LastPath());
        }
        return paths.get(number).of(text.bytes, text.offset, text.length);
    }

    /** Says whether the edit suits the variant. If not, {@link #failure} says why. */
    boolean edit(Value variant, VariantPath target, Edit kind, Value item, Value out) {
        path = target;
        edit = kind;
        addedAt = added.load(item);
        builder.start();
        boolean done = rewrite(source.load(variant), 0);
        if (done) {
            builder.finish(out);
        }
        return done;
    }

    SinterException failure() {
        VariantKind wanted = failedStep == path.length() ? VariantKind.ARRAY : path.container(failedStep);
        if (source.kind(failedAt) == wanted) {
            return VariantBuilder.repeated(new String(path.key(failedStep), StandardCharsets.UTF_8));
        }
        return new SinterException(
                "22023",
                "The path " + path + " needs an " + wanted.name().toLowerCase(Locale.ROOT) + " where the variant has "
                        + source.kind(failedAt));
    }

    private boolean rewrite(int at, int step) {
        boolean ended = step == path.length();
        VariantKind kind = ended ? VariantKind.ARRAY : path.container(step);
        if (source.kind(at) != kind) {
            builder.copy(source, at);
            return edit == Edit.DELETE || fail(at, step);
        }
        int found = ended ? Variant.ABSENT : path.itemIn(source, at, step);
        int count = source.count(at);
        builder.open();
        for (int i = 0; i < count; i++) {
            if (i != found) {
                keep(at, i);
            } else if (!change(at, i, step)) {
                return false;
            }
        }
        if (ended) {
            builder.element();
            builder.copy(added, addedAt);
        } else if (found == Variant.ABSENT && (edit == Edit.SET || edit == Edit.INSERT)) {
            create(step, count);
        }
        builder.close(kind);
        return true;
    }

    private void keep(int container, int index) {
        builder.announce(source, container, index);
        builder.copy(source, source.item(container, index));
    }

    /** Writes the item that a step names. */
    private boolean change(int container, int index, int step) {
        if (step + 1 < path.length() || edit == Edit.APPEND) {
            builder.announce(source, container, index);
            return rewrite(source.item(container, index), step + 1);
        }
        if (edit == Edit.INSERT && source.kind(container) == VariantKind.OBJECT) {
            return fail(container, step);
        }
        if (edit != Edit.DELETE) {
            builder.announce(source, container, index);
            builder.copy(added, addedAt);
        }
        if (edit == Edit.INSERT) {
            keep(container, index);
        }
        return true;
    }

    /** Adds the item that a step names to the open container, which has so many, and the rest of the path below it. */
    private void create(int step, int count) {
        if (path.container(step) == VariantKind.OBJECT) {
            builder.key(path.key(step), 0, path.key(step).length);
        } else {
            builder.pad(path.index(step) - count);
            builder.element();
        }
        if (step + 1 == path.length()) {
            builder.copy(added, addedAt);
        } else {
            builder.open();
            create(step + 1, 0);
            builder.close(path.container(step + 1));
        }
    }

    private boolean fail(int at, int step) {
        failedAt = at;
        failedStep = step;
        return false;
    }

    void stripNulls(Value variant, boolean inArrays, Value out) {
        builder.start();
        strip(source.load(variant), inArrays);
        builder.finish(out);
    }

    private void strip(int at, boolean inArrays) {
        VariantKind kind = source.kind(at);
        if (!kind.isContainer()) {
            builder.copy(source, at);
            return;
        }
        builder.open();
        for (int i = 0, count = source.count(at); i < count; i++) {
            int item = source.item(at, i);
            if (source.kind(item) != VariantKind.NULL || (kind == VariantKind.ARRAY && !inArrays)) {
                builder.announce(source, at, i);
                strip(item, inArrays);
            }
        }
        builder.close(kind);
    }
}
