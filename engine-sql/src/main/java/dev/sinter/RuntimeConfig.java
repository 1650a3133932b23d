package dev.sinter;

import dev.sinter.command.ChangeSetting;
import dev.sinter.command.ResetSettings;
import dev.sinter.context.Cancellation;
import dev.sinter.session.SessionState;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A session's settings, with the keys and values of {@code SET}. A query keeps those that it started with.
 *
 * <pre>{@code
 * session.conf().set("threads", 2);
 * }</pre>
 */
public final class RuntimeConfig {
    private final SessionState state;

    RuntimeConfig(SessionState state) {
        this.state = state;
    }

    /** A setting's value. An application's own key, or one of Spark's tuning keys, has a value only once it was given one. */
    public String get(String key) {
        String value = state.setting(key);
        if (value == null) {
            throw new SinterException("42704", "The setting '" + key + "' has no value")
                    .named("SQL_CONF_NOT_FOUND", "sqlConf", key);
        }
        return value;
    }

    /** A setting's value, or {@code otherwise} if there is no such setting or it has no value. */
    public @Nullable String get(String key, @Nullable String otherwise) {
        try {
            return get(key);
        } catch (SinterException unknown) {
            return otherwise;
        }
    }

    public Option<String> getOption(String key) {
        return Option.apply(get(key, null));
    }

    /** Whether there is such a setting, and it has a value. */
    public boolean contains(String key) {
        return getOption(key).isDefined();
    }

    /** Sinter's own settings, and the other keys that were set. */
    public Map<String, String> getAll() {
        return state.keys().beside(state.settings());
    }

    public void set(String key, String value) {
        state.run(new ChangeSetting(key, value), new Cancellation());
    }

    public void set(String key, long value) {
        set(key, String.valueOf(value));
    }

    public void set(String key, boolean value) {
        set(key, String.valueOf(value));
    }

    /** Returns a setting to what the session began with. */
    public void unset(String key) {
        state.run(new ResetSettings(key), new Cancellation());
    }
}
