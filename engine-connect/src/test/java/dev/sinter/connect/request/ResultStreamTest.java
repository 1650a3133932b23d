package dev.sinter.connect.request;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.protobuf.ByteString;
import dev.sinter.SinterException;
import dev.sinter.connect.ServedSpark;
import dev.sinter.connect.arrow.ArrowReader;
import dev.sinter.connect.client.ClientSession;
import dev.sinter.connect.proto.ExecutePlanRequest;
import dev.sinter.connect.proto.ExecutePlanResponse;
import dev.sinter.connect.proto.ExecutePlanResponse.ArrowBatch;
import dev.sinter.connect.python.PythonProcesses;
import dev.sinter.context.Cancellation;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.vector.BytesVector;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ResultStreamTest {
    private static final ExecutePlanRequest PLAIN = ExecutePlanRequest.getDefaultInstance();

    private final PythonProcesses python = new PythonProcesses(null);
    private final ClientSession client = new ClientSession(ServedSpark.session(), python);

    @AfterEach
    void close() {
        client.close();
        python.close();
    }

    @Test
    void noRowsAreTheSchemaAndOneEmptyBatch() {
        List<ArrowBatch> batches = batches("SELECT id FROM range(0)", PLAIN);
        assertEquals(1, batches.size());
        assertEquals(
                "struct<id:bigint>", reader(batches.get(0).getData()).schema().sql());
        assertEquals(0, batches.get(0).getRowCount());
    }

    @Test
    void batchesFollowEachOtherAndStayWithinAFewMegabytes() {
        long rows = 0;
        for (ArrowBatch batch : batches("SELECT repeat('x', int(id) * 100) FROM range(500)", PLAIN)) {
            assertEquals(rows, batch.getStartOffset());
            assertEquals(batch.getRowCount(), reader(batch.getData()).next().size);
            assertTrue(batch.getData().size() < 3 << 20);
            rows += batch.getRowCount();
        }
        assertEquals(500, rows);
    }

    @Test
    void aHugeRowComesInTheChunksThatTheClientAsksFor() {
        ExecutePlanRequest.Builder request = ExecutePlanRequest.newBuilder();
        request.addRequestOptionsBuilder()
                .getResultChunkingOptionsBuilder()
                .setAllowArrowBatchChunking(true)
                .setPreferredArrowChunkSize(1_000_000);
        List<ArrowBatch> chunks = batches("SELECT repeat('x', 5000000 + int(id)) FROM range(1)", request.build());
        ByteString joined = ByteString.EMPTY;
        for (int i = 0; i < 6; i++) {
            assertEquals(i, chunks.get(i).getChunkIndex());
            assertEquals(6, chunks.get(i).getNumChunksInBatch());
            joined = joined.concat(chunks.get(i).getData());
        }
        assertEquals(5_000_000, ((BytesVector) reader(joined).next().columns[0]).lengths[0]);
    }

    @Test
    void theFirstRowsDoNotWaitForAQueryThatFindsNoMore() {
        Cancellation cancellation = new Cancellation();
        List<Long> rowCounts = new ArrayList<>();
        Responses responses = response -> {
            if (response.hasArrowBatch()) {
                rowCounts.add(response.getArrowBatch().getRowCount());
                cancellation.cancel();
            }
        };
        String sparse = "SELECT id FROM range(4000000000) WHERE sqrt(id) < 1";
        SinterException stopped = assertThrows(
                SinterException.class,
                () -> ResultStream.send(client, client.session().sql(sparse), PLAIN, cancellation, responses));
        assertEquals("57014", stopped.sqlState());
        assertEquals(List.of(1L), rowCounts);
    }

    private List<ArrowBatch> batches(String sql, ExecutePlanRequest request) {
        List<ExecutePlanResponse> sent = new ArrayList<>();
        ResultStream.send(
                client, client.session().sql(sql), request, new Cancellation(), response -> sent.add(response.build()));
        assertTrue(sent.get(0).hasSchema());
        return sent.stream().skip(1).map(ExecutePlanResponse::getArrowBatch).toList();
    }

    private static ArrowReader reader(ByteString stream) {
        return new ArrowReader(stream.asReadOnlyByteBuffer(), "a test", new MemoryBudget(1 << 26).reservation("rows"));
    }
}
