package dev.sinter.files.parquet.metadata;

import java.util.List;

/** A row group: its position in the file from 0, its rows, and a chunk for each leaf. */
public record RowGroupMetadata(int index, long rows, List<ChunkMetadata> chunks) {
    public ChunkMetadata chunk(SchemaNode leaf) {
        return chunks.get(leaf.leaf());
    }
}
