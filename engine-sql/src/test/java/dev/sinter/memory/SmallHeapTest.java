package dev.sinter.memory;

import dev.sinter.ChildJvm;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each scenario has a JVM of its own, whose pool nothing else uses, and which exits if its heap runs out. */
class SmallHeapTest {
    @ParameterizedTest
    @ValueSource(
            classes = {
                TooLarge.class,
                Releases.class,
                Crowd.class,
                Unloading.class,
                WideJoins.class,
                LongStatements.class
            })
    void passesIn128Megabytes(Class<?> scenario) throws Exception {
        // The JDK caches method handles softly, which only delays unloading.
        ChildJvm.run(
                scenario,
                List.of("-Xmx128m", "-XX:+UseG1GC", "-XX:SoftRefLRUPolicyMSPerMB=0", "-XX:+ExitOnOutOfMemoryError"));
    }
}
