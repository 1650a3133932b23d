package dev.sinter.connect;

import static dev.sinter.connect.RawClient.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import com.google.protobuf.Message;
import dev.sinter.Session;
import dev.sinter.connect.proto.AddArtifactsRequest;
import dev.sinter.connect.proto.AddArtifactsResponse;
import dev.sinter.connect.proto.ArtifactStatusesRequest;
import dev.sinter.connect.proto.ArtifactStatusesResponse;
import dev.sinter.connect.proto.CloneSessionRequest;
import dev.sinter.connect.proto.CloneSessionResponse;
import dev.sinter.memory.MemoryPool;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.StreamObserver;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArtifactsTest {
    @TempDir
    Path folder;

    private Session session;
    private ConnectServer server;
    private RawClient client;

    @BeforeEach
    void serve() {
        session = Session.builder()
                .config("temp_directory", folder.toString())
                .config("memory_limit", "8MB")
                .build();
        server = ConnectServer.builder(session).port(0).start();
        client = new RawClient(server);
    }

    @AfterEach
    void close() {
        client.close();
        server.close();
        session.close();
    }

    private static AddArtifactsRequest.ArtifactChunk.Builder chunk(byte[] data) {
        CRC32 checksum = new CRC32();
        checksum.update(data);
        return AddArtifactsRequest.ArtifactChunk.newBuilder()
                .setData(ByteString.copyFrom(data))
                .setCrc(checksum.getValue());
    }

    private AddArtifactsRequest.Builder message() {
        return client.request(AddArtifactsRequest.newBuilder(), "");
    }

    private AddArtifactsRequest.Builder whole(String name, byte[] data) {
        AddArtifactsRequest.Builder message = message();
        message.getBatchBuilder().addArtifactsBuilder().setName(name).setData(chunk(data));
        return message;
    }

    private AddArtifactsRequest.Builder first(String name, long size, int chunks, byte[] data) {
        AddArtifactsRequest.Builder message = message();
        message.getBeginChunkBuilder()
                .setName(name)
                .setTotalBytes(size)
                .setNumChunks(chunks)
                .setInitialChunk(chunk(data));
        return message;
    }

    private AddArtifactsResponse upload(AddArtifactsRequest.Builder... messages) {
        CompletableFuture<AddArtifactsResponse> outcome = new CompletableFuture<>();
        StreamObserver<Message> out = start(outcome);
        Stream.of(messages).forEach(message -> out.onNext(message.build()));
        out.onCompleted();
        return outcome.join();
    }

    private StreamObserver<Message> start(CompletableFuture<AddArtifactsResponse> outcome) {
        return ClientCalls.asyncClientStreamingCall(
                client.open("AddArtifacts", AddArtifactsResponse.getDefaultInstance()), new StreamObserver<>() {
                    @Override
                    public void onNext(AddArtifactsResponse response) {
                        outcome.complete(response);
                    }

                    @Override
                    public void onError(Throwable failure) {
                        outcome.completeExceptionally(failure);
                    }

                    @Override
                    public void onCompleted() {}
                });
    }

    private boolean has(String name) {
        return client.call(
                        "ArtifactStatus",
                        client.request(ArtifactStatusesRequest.newBuilder(), "").addNames(name),
                        ArtifactStatusesResponse.getDefaultInstance())
                .getStatusesOrThrow(name)
                .getExists();
    }

    /** The paths of all files, each without its session's folder. */
    private List<String> files() throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile)
                    .map(file -> folder.relativize(file)
                            .toString()
                            .replace('\\', '/')
                            .replaceFirst("sinter-artifacts-\\d+/", ""))
                    .toList();
        }
    }

    private static byte[] zip(String entry) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.putNextEntry(new ZipEntry(entry));
            zip.write("content".getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    @Test
    void localDataIsCountedUntilItsSessionEnds() {
        MemoryPool pool = MemoryPool.process();
        byte[] half = new byte[2 << 20];
        AddArtifactsResponse response =
                upload(first("cache/a", 4 << 20, 2, half), message().setChunk(chunk(half)));
        assertThat(response.getArtifacts(0).getIsCrcSuccessful()).isTrue();
        assertThat(has("cache/a")).isTrue();
        assertThat(has("cache/b")).isFalse();
        assertThatThrownBy(() -> upload(first("cache/b", 9 << 20, 5, half))).hasMessageContaining("53200");

        long holding = pool.stored();
        server.close();
        assertThat(pool.stored()).isLessThanOrEqualTo(holding - (4 << 20));
    }

    @Test
    void whatArrivesDamagedIsNotKept() throws IOException {
        byte[] data = {1, 2};
        AddArtifactsResponse response = upload(
                first("cache/a", 4, 2, data), message().setChunk(chunk(data).setCrc(7)));
        assertThat(response.getArtifacts(0).getIsCrcSuccessful()).isFalse();
        assertThatThrownBy(() -> upload(first("files/a", 4, 2, data))).hasMessageContaining("lacks 1 of its chunks");
        assertThatThrownBy(() -> upload(first("files/a", 1, 1, data))).hasMessageContaining("bytes that it states");
        assertThatThrownBy(() -> upload(first("cache/a", 3, 1, data))).hasMessageContaining("bytes that it states");
        assertThatThrownBy(() -> upload(message().setChunk(chunk(data)))).hasMessageContaining("no artifact");
        assertThat(has("cache/a")).isFalse();
        assertThat(files()).isEmpty();
    }

    @Test
    void anUploadThatBreaksOffIsFreed() {
        MemoryPool pool = MemoryPool.process();
        long before = pool.stored();
        start(new CompletableFuture<>())
                .onNext(first("cache/a", 7 << 20, 9, new byte[1]).build());
        await("it has begun", () -> pool.stored() > before + (1 << 20));
        client.close();
        await("it is freed", () -> pool.stored() <= before);
    }

    @Test
    void filesLastAsLongAsTheirSessionAndItsClone() throws IOException {
        byte[] module = "x = 1".getBytes(UTF_8);
        upload(
                whole("pyfiles/m.py", module),
                whole("files/m.py", module),
                whole("archives/a.zip#env", zip("lib/b.txt")));
        assertThat(files()).contains("files/m.py", "files/env/lib/b.txt").hasSize(3);
        assertThatThrownBy(() -> upload(whole("files/m.py", new byte[1])))
                .hasMessageContaining("ARTIFACT_ALREADY_EXISTS");

        client.call(
                "CloneSession",
                client.request(CloneSessionRequest.newBuilder(), ""),
                CloneSessionResponse.getDefaultInstance());
        assertThat(files())
                .containsSubsequence("files/env/lib/b.txt", "files/env/lib/b.txt")
                .hasSize(6);
        server.close();
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void noNameLeavesItsFolder() throws IOException {
        for (String name : List.of(
                "files/../a",
                "files/a/../../../b",
                "files/" + folder.resolve("c"),
                "pyfiles/",
                "archives/a.zip#../d")) {
            assertThatThrownBy(() -> upload(whole(name, zip("e")))).hasMessageContaining("INVALID_ARTIFACT_PATH");
        }
        assertThatThrownBy(() -> upload(whole("archives/a.zip", zip("../f"))))
                .hasMessageContaining("INVALID_ARTIFACT_PATH");
        assertThatThrownBy(() -> upload(whole("archives/a.tar", new byte[] {1})))
                .hasMessageContaining("cut short");
        assertThat(files()).isEmpty();
    }

    @Test
    void codeForTheJvmAndFilesForARestrictedServerAreRefused() throws IOException {
        byte[] data = {1};
        assertThatThrownBy(() -> upload(whole("jars/a.jar", data)))
                .hasMessageContaining("0A000")
                .hasMessageContaining("a.jar");
        assertThatThrownBy(() -> upload(whole("forward_to_fs/a", data))).hasMessageContaining("copyFromLocalToFs");
        assertThat(upload(whole("classes/Line1.class", data)).getArtifactsCount())
                .isOne();

        session.sql("SET lock_settings = true");
        assertThatThrownBy(() -> upload(whole("pyfiles/m.py", data))).hasMessageContaining("42501");
        upload(whole("cache/a", data));
        assertThat(has("cache/a")).isTrue();
        assertThat(files()).isEmpty();
    }
}
