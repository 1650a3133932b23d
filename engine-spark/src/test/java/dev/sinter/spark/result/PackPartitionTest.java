package dev.sinter.spark.result;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sinter.spark.BothEngines;
import java.io.File;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PackPartitionTest {
    @Test
    void aPartitionLeavesAsMuchOfTheDiskFreeAsItTakes(@TempDir File folder) {
        long free = folder.getUsableSpace();
        PackPartition.checkRoom(free / 2, folder);
        assertThat(BothEngines.failure(() -> PackPartition.checkRoom(2 * free, folder))
                        .sqlState())
                .isEqualTo("53100");
    }
}
