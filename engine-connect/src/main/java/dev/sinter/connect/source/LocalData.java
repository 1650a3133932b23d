package dev.sinter.connect.source;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import dev.sinter.Column;
import dev.sinter.DataFrame;
import dev.sinter.Internals;
import dev.sinter.SinterException;
import dev.sinter.coercion.Coercion;
import dev.sinter.connect.client.ClientSession;
import dev.sinter.connect.client.LocalTables.Entry;
import dev.sinter.connect.proto.ChunkedCachedLocalRelation;
import dev.sinter.connect.proto.LocalRelation;
import dev.sinter.connect.proto.Relation;
import dev.sinter.connect.types.ProtoTypes;
import dev.sinter.context.Cancellation;
import dev.sinter.expression.Attribute;
import dev.sinter.types.DataType;
import dev.sinter.types.StructType;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows that a client sends, in a plan or as artifacts. */
public final class LocalData {
    private final ClientSession client;
    private final Cancellation cancellation;

    private LocalData(ClientSession client, Cancellation cancellation) {
        this.client = client;
        this.cancellation = cancellation;
    }

    /** Takes a local relation, cached or not. */
    public static DataFrame of(ClientSession client, Relation relation, Cancellation cancellation) {
        LocalData data = new LocalData(client, cancellation);
        return switch (relation.getRelTypeCase()) {
            case CACHED_LOCAL_RELATION ->
                data.cached(relation.getCachedLocalRelation().getHash());
            case CHUNKED_CACHED_LOCAL_RELATION -> data.chunked(relation.getChunkedCachedLocalRelation());
            default ->
                data.whole(
                        relation.getLocalRelation(),
                        () -> digest(relation.getLocalRelation().getData()));
        };
    }

    private DataFrame cached(String hash) {
        CodedInputStream message = client.artifacts().cached(hash).newCodedInput();
        message.enableAliasing(true);
        try {
            return whole(LocalRelation.parseFrom(message), () -> "relation " + hash);
        } catch (IOException e) {
            throw new SinterException("22000", "The cached artifact " + hash + " is not a local relation", e);
        }
    }

    private DataFrame whole(LocalRelation relation, Supplier<String> digest) {
        StructType schema = relation.hasSchema() ? schemaOf(relation.getSchema()) : null;
        if (relation.hasData()) {
            return shaped(
                    find(
                            digest.get(),
                            () -> LocalRows.load(Stream.of(relation.getData()), client.state(), cancellation)),
                    schema);
        }
        if (schema == null) {
            throw new SinterException("22023", "A local relation without data needs a schema");
        }
        return shaped(find("empty " + schema.json(), () -> LocalRows.empty(schema)), schema);
    }

    private DataFrame chunked(ChunkedCachedLocalRelation relation) {
        List<String> hashes = relation.getDataHashesList();
        if (hashes.isEmpty()) {
            throw new SinterException("22023", "A cached local relation has no data");
        }
        StructType schema = relation.hasSchemaHash()
                ? schemaOf(client.artifacts().cached(relation.getSchemaHash()).toStringUtf8())
                : null;
        Supplier<Entry> loading =
                () -> LocalRows.load(hashes.stream().map(client.artifacts()::cached), client.state(), cancellation);
        return shaped(find("chunks " + hashes, loading), schema);
    }

    private Entry find(String digest, Supplier<Entry> loading) {
        Entry found = client.localTables().find(digest);
        return found != null ? found : client.localTables().add(digest, loading.get());
    }

    /** A schema gives the columns their names and types by position, also within structs. */
    private DataFrame shaped(Entry entry, @Nullable StructType given) {
        StructType sent = entry.schema();
        StructType schema = given == null ? sent : given;
        if (schema.size() != sent.size()) {
            throw new SinterException(
                    "42802", "The local data has " + sent.size() + " columns, but its schema has " + schema.size());
        }
        List<Attribute> columns = new ArrayList<>();
        for (int i = 0; i < schema.size(); i++) {
            columns.add(new Attribute(
                    Attribute.newId(),
                    schema.field(i).name(),
                    sent.field(i).type().asNullable(),
                    List.of(),
                    null));
        }
        DataFrame rows = Internals.source(client.session(), LocalRows.plan(entry, columns, schema));
        return schema.children().equals(sent.children()) ? rows : rows.select(converted(columns, schema));
    }

    private static Column[] converted(List<Attribute> columns, StructType schema) {
        Column[] converted = new Column[columns.size()];
        for (int i = 0; i < converted.length; i++) {
            Attribute column = columns.get(i);
            DataType type = schema.field(i).type().asNullable();
            if (!Coercion.canStore(column.type(), type)) {
                throw new SinterException(
                                "42K09",
                                "The column `" + column.name() + "` of the local data is "
                                        + column.type().sql() + ", but its schema says " + type.sql())
                        .named("INVALID_COLUMN_OR_FIELD_DATA_TYPE");
            }
            Column value = Internals.column(column);
            converted[i] = column.type().equals(type)
                    ? value
                    : value.cast(type).as(column.name(), schema.apply(i).metadata());
        }
        return converted;
    }

    private static StructType schemaOf(String text) {
        DataType type = ProtoTypes.parse(text);
        return type instanceof StructType struct ? struct : new StructType().add("value", type);
    }

    private static String digest(ByteString data) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            for (ByteBuffer part : data.asReadOnlyByteBufferList()) {
                digest.update(part);
            }
            return HexFormat.of().formatHex(digest.digest());
        } catch (NoSuchAlgorithmException e) {
            throw SinterException.from(e);
        }
    }
}
