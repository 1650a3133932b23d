package dev.sinter.context;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    private final Settings defaults = Settings.defaults();

    @ParameterizedTest
    @CsvSource(textBlock = """
            CODEGEN,                              Strict,  codegen,             strict
            spark.sql.codegen.wholeStage,         false,   codegen,             off
            fold_constants,                       FALSE,   fold_constants,      false
            threads,                              3,       threads,             3
            memory_limit,                         256 MiB, memory_limit,        256MB
            memory_limit,                         0.5g,    memory_limit,        512MB
            memory_limit,                         1000,    memory_limit,        1000
            spark.sql.session.timeZone,           +8:00,   time_zone,           +08:00
            time_zone,                            PST,     time_zone,           America/Los_Angeles
            query_timeout,                        90,      query_timeout,       90s
            query_timeout,                        0.01ms,  query_timeout,       1ms
            spark.sql.codegen.hugeMethodLimit,    65535,   huge_method_limit,   65535
            spark.sql.autoBroadcastJoinThreshold, -1,      broadcast_threshold, -1
            temp_directory,                       spills,  temp_directory,      spills
            """)
    void changesOneSettingAndCanResetIt(String key, String value, String shownKey, String shown) {
        Settings changed = defaults.with(key, value);
        Map<String, String> expected = new HashMap<>(defaults.toMap());
        expected.put(shownKey, shown);
        assertThat(changed.toMap()).isEqualTo(expected);
        assertThat(changed.reset(key, defaults)).isEqualTo(defaults);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            codegen,                 fast,          22023
            fold_constants,          1,             22023
            threads,                 0,             22023
            threads,                 99999999999,   22023
            memory_limit,            0,             22023
            memory_limit,            12 parsecs,    22023
            memory_limit,            99999999999TB, 22023
            query_timeout,           -1,            22023
            time_zone,               Mars/Olympus,  22023
            huge_method_limit,       65536,         22023
            temp_directory,          '',            22023
            thread,                  2,             42704
            spark.sql.caseSensitive, true,          0A000
            spark.sql.ansi.enabled,  maybe,         22023
            read_mode,               lenient,       22023
            spark.sql.legacy.thing,  true,          0A000
            """)
    void refusesBadKeysAndValues(String key, String value, String sqlState) {
        assertThatThrownBy(() -> defaults.with(key, value))
                .hasMessageContaining(sqlState)
                .hasMessageContaining(key);
    }

    @Test
    void ignoresWhatCannotChangeAnAnswer() {
        assertThat(defaults.with("spark.executor.memory", "4g").with("spark.sql.ansi.enabled", "TRUE"))
                .isEqualTo(defaults);
    }
}
