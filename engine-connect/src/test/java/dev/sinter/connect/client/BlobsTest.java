package dev.sinter.connect.client;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;

import com.google.protobuf.ByteString;
import dev.sinter.session.SessionState;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BlobsTest {
    @Test
    void moreThanTheMemoryLimitIsKeptAndLeavesNoFileBehind(@TempDir Path folder) throws IOException {
        try (SessionState session =
                new SessionState(Map.of("memory_limit", "8m", "temp_directory", folder.toString()))) {
            Blobs blobs = new Blobs(session);
            for (int i = 0; i < 6; i++) {
                blobs.add("piece " + i, piece(i));
            }
            for (int i = 5; i >= 0; i--) {
                assertEquals(piece(i), blobs.find("piece " + i));
            }
            blobs.close();
            assertNull(blobs.find("piece 5"));
            assertEquals(0, folder.toFile().list().length);
        }
    }

    private static ByteString piece(int seed) {
        byte[] bytes = new byte[3_000_000 + seed];
        new Random(seed).nextBytes(bytes);
        return ByteString.copyFrom(bytes);
    }
}
