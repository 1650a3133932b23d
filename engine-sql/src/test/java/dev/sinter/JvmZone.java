package dev.sinter;

import java.util.TimeZone;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Changes the JVM's time zone until the end of a test, whose class must be {@code @Isolated}. */
public final class JvmZone implements AfterEachCallback {
    private final TimeZone original = TimeZone.getDefault();

    public void set(String zone) {
        TimeZone.setDefault(TimeZone.getTimeZone(zone));
    }

    @Override
    public void afterEach(ExtensionContext context) {
        TimeZone.setDefault(original);
    }
}
