package dev.sinter.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sinter.storage.MemoryTable;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Field;
import dev.sinter.types.Schema;
import java.util.List;
import org.junit.jupiter.api.Test;

class CatalogTest {
    private final Catalog catalog = new Catalog();

    private static CatalogEntry table(String name, boolean temporary) {
        return CatalogEntry.ofTable(
                temporary ? EntryName.temporary(name) : EntryName.lasting("default", name),
                new MemoryTable(new Schema(List.of(new Field("a", AtomicType.INT)))));
    }

    @Test
    void aTemporaryEntryHidesALastingOneUnlessTheSchemaIsNamed() {
        CatalogEntry lasting = table("T", false);
        CatalogEntry temporary = table("t", true);
        catalog.create(lasting, false);
        catalog.create(temporary, false);
        assertThat(catalog.find(List.of("T"))).isSameAs(temporary);
        assertThat(catalog.find(List.of("spark_catalog", "Default", "t"))).isSameAs(lasting);
        assertThat(catalog.find(List.of("other", "t"))).isNull();
        catalog.drop(temporary.id());
        assertThat(catalog.entries()).containsExactly(lasting);
    }

    @Test
    void aNameIsTakenOnce() {
        CatalogEntry first = table("t", false);
        catalog.create(first, false);
        assertThatThrownBy(() -> catalog.create(table("T", false), false)).hasMessageContaining("42P07");
        catalog.create(table("t", false), true);
        assertThat(catalog.replace(first, table("t", false))).isFalse();
    }

    @Test
    void refusesAnUnknownSchema() {
        assertThat(catalog.newName(List.of("default", "t"))).isEqualTo(EntryName.lasting("DEFAULT", "T"));
        assertThatThrownBy(() -> catalog.newName(List.of("other", "t"))).hasMessageContaining("42704");
    }
}
