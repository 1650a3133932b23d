package dev.sinter.catalog;

import dev.sinter.SinterException;
import dev.sinter.text.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions written in SQL that one {@link Catalog} knows. Their names are apart from those of tables. Thread-safe. */
public final class Routines {
    private final Catalog catalog;

    Routines(Catalog catalog) {
        this.catalog = catalog;
    }

    /** The function that a name means while a schema is current. A temporary one hides a lasting one. */
    public @Nullable Routine find(List<String> name, String current) {
        Routine hiding = name.size() == 1 ? find(EntryName.temporary(name.get(0))) : null;
        EntryName place = hiding == null ? catalog.locate(name, current) : null;
        return place == null ? hiding : find(place);
    }

    public @Nullable Routine find(EntryName name) {
        Routine own = findOwn(name);
        return own != null ? own : catalog.hostContents().routines().get(name);
    }

    /** As {@link #find(EntryName)}, but never a host's function. */
    public @Nullable Routine findOwn(EntryName name) {
        return catalog.storeOf(name).seenBy(catalog.transactions()).routines().get(name);
    }

    /** The lasting and the temporary ones, by their full names. */
    public List<Routine> all() {
        List<Routine> all = new ArrayList<>(catalog.sharedContents().routines().values());
        all.addAll(Contents.hiding(
                catalog.temporaryContents().routines(), catalog.hostContents().routines()));
        all.sort(Comparator.comparing(Routine::fullName));
        return all;
    }

    /** Those of a schema, or with the empty name the temporary ones. */
    public List<Routine> in(String schema) {
        List<Routine> held = all();
        held.removeIf(routine -> !routine.id().schema().equals(Names.key(schema)));
        return held;
    }

    /** Adds a function unless its name is taken and it may not {@code replace}, and says whether it did. */
    public boolean create(Routine routine, boolean replace) {
        EntryName name = routine.id();
        return catalog.changeIf(() -> replace || findOwn(name) == null, () -> {
            catalog.checkSchemaOf(name);
            catalog.storeOf(name).edit(now -> now.withRoutine(name, routine));
        });
    }

    /** Removes a function, if it is there. */
    public void drop(EntryName name) {
        catalog.change(() -> catalog.storeOf(name).edit(now -> now.withRoutine(name, null)));
    }

    /** The error for a name that no function has. It suggests near names from here and from {@code others}. */
    public SinterException notFound(List<String> name, Iterable<String> others) {
        String last = name.get(name.size() - 1);
        String missing = "There is no function " + Names.quote(name);
        EntryName place = catalog.locate(name);
        List<String> known = new ArrayList<>();
        others.forEach(known::add);
        for (Routine routine : all()) {
            EntryName id = routine.id();
            if (id.name().equalsIgnoreCase(last) && !id.equals(place)) {
                return new SinterException("42883", missing + ". Did you mean " + Names.quote(id.parts()) + "?")
                        .named("UNRESOLVED_ROUTINE", "routineName", Names.quote(name));
            }
            if (id.isTemporary() || (place != null && id.schema().equals(place.schema()))) {
                known.add(id.name());
            }
        }
        return new SinterException("42883", missing + Names.suggest(last, known))
                .named("UNRESOLVED_ROUTINE", "routineName", Names.quote(name));
    }
}
