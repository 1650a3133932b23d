package dev.sinter.catalog;

import dev.sinter.text.Names;
import java.util.List;

/**
 * Which table or view an entry is. Unlike a name in SQL, it means the same whatever the current schema is. Two that
 * differ only in case are equal.
 *
 * @param schema in lower case; {@code global_temp} or empty for what is temporary
 * @param name as it was written
 */
public record EntryName(Lifetime lifetime, String schema, String name) {
    /** How long an entry lives, and who sees it. */
    public enum Lifetime {
        /** In a schema, for all the sessions that share tables. */
        LASTING,
        /** In one session, where it hides a lasting entry of its name. */
        TEMPORARY,
        /** In {@code global_temp}, for all the sessions that share tables, until the last is closed. */
        GLOBAL_TEMPORARY
    }

    public static EntryName lasting(String schema, String name) {
        return new EntryName(Lifetime.LASTING, Names.key(schema), name);
    }

    public static EntryName temporary(String name) {
        return new EntryName(Lifetime.TEMPORARY, "", name);
    }

    public static EntryName globalTemporary(String name) {
        return new EntryName(Lifetime.GLOBAL_TEMPORARY, Catalog.GLOBAL_TEMP, name);
    }

    /** Whether it is temporary in either way. */
    public boolean isTemporary() {
        return lifetime != Lifetime.LASTING;
    }

    /** Another name in the same place. */
    public EntryName sibling(String other) {
        return new EntryName(lifetime, schema, other);
    }

    /** The name in SQL that means this entry in any schema. */
    public List<String> parts() {
        if (lifetime == Lifetime.LASTING) {
            return List.of(Catalog.NAME, schema, name);
        }
        return schema.isEmpty() ? List.of(name) : List.of(schema, name);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof EntryName that
                && lifetime == that.lifetime
                && schema.equals(that.schema)
                && Names.key(name).equals(Names.key(that.name));
    }

    @Override
    public int hashCode() {
        return 31 * schema.hashCode() + Names.key(name).hashCode();
    }

    /** As messages name it: with its schema, unless that is the default. */
    @Override
    public String toString() {
        return schema.isEmpty() || schema.equals(Catalog.DEFAULT_SCHEMA)
                ? Names.quote(name)
                : Names.quote(List.of(schema, name));
    }
}
