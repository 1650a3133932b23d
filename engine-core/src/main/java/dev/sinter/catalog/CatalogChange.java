package dev.sinter.catalog;

import dev.sinter.transaction.Commit;
import java.util.ArrayList;
import java.util.List;

/**
 * What a commit does to the lasting names, in sum. Caches are left out. A renamed table is one entry that goes, and one
 * that comes with the same table.
 */
public record CatalogChange(
        List<Difference<SchemaDefinition>> schemas,
        List<Difference<CatalogEntry>> entries,
        List<Difference<Routine>> routines) {
    public static CatalogChange of(Commit commit) {
        for (Commit.Part<?, ?> part : commit.parts()) {
            if (part.before() instanceof Contents before && part.after().state() instanceof Contents after) {
                return between(before, after);
            }
        }
        return new CatalogChange(List.of(), List.of(), List.of());
    }

    static CatalogChange between(Contents before, Contents after) {
        List<Difference<CatalogEntry>> entries = new ArrayList<>(
                Difference.between(before.entries(), after.entries()).values());
        entries.removeIf(
                entry -> entry.either().temporary() || CatalogStore.sameMeaning(entry.before(), entry.after()));
        List<Difference<Routine>> routines = new ArrayList<>(
                Difference.between(before.routines(), after.routines()).values());
        routines.removeIf(routine -> routine.either().id().isTemporary());
        return new CatalogChange(
                List.copyOf(
                        Difference.between(before.schemas(), after.schemas()).values()),
                entries,
                routines);
    }

    public boolean isEmpty() {
        return schemas.isEmpty() && entries.isEmpty() && routines.isEmpty();
    }
}
