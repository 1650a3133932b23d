package dev.sinter.files.parquet.column;

import java.util.List;

/**
 * How a table finds a value in its files, if not by the name that queries use.
 *
 * @param id the field id that it has in the files, or -1 to go by {@code storedName}
 * @param parts the fields of a struct; the element; or the key and the value
 */
public record StoredField(String name, String storedName, int id, boolean isStruct, List<StoredField> parts) {}
