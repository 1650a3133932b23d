package dev.sinter.connect.request;

import dev.sinter.SinterException;
import dev.sinter.connect.client.ClientSession;
import dev.sinter.connect.proto.ConfigRequest;
import dev.sinter.connect.proto.ConfigResponse;
import dev.sinter.connect.proto.KeyValue;
import dev.sinter.context.SessionKeys;
import dev.sinter.context.Settings;
import dev.sinter.context.WriteKeys;
import dev.sinter.session.SessionState;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads and changes a session's settings. */
public final class Configuration {
    /** Keys whose values Spark spells in capitals. */
    private static final Pattern CAPITALS = Pattern.compile("spark\\.sql\\..*(Policy|ModeInRead|timestampType)");

    /** Keys that no answer depends on, even with a value that the engine refuses. */
    private static final Pattern NEEDLESS = Pattern.compile(
            "spark\\.local\\.dir|spark\\.sql\\.(extensions|autoBroadcastJoinThreshold|(codegen|join)\\..*)");

    /** The beginnings of the keys that Spark has, and of which the engine does not know what they would change. */
    private static final Pattern UNFOLLOWED =
            Pattern.compile("spark\\.sql\\.(analyzer\\.|ansi\\.|assumeAnsi|binaryOutputStyle"
                    + "|dropDuplicates\\.|enforceTypeCoercion|files\\.supportSecond|fromJsonForce|functionResolution\\.|legacy\\."
                    + "|parquet\\.(int64|reader\\.|variant\\.)|prioritizeOrdinal|variant\\.)");

    private final ClientSession client;
    private final SessionState state;
    private final ConfigResponse.Builder response = ConfigResponse.newBuilder();

    private Configuration(ClientSession client) {
        this.client = client;
        state = client.state();
    }

    /** The service adds the ids. */
    public static ConfigResponse.Builder answer(ClientSession client, ConfigRequest.Operation operation) {
        Configuration configuration = new Configuration(client);
        configuration.perform(operation);
        return configuration.response;
    }

    private void perform(ConfigRequest.Operation operation) {
        switch (operation.getOpTypeCase()) {
            case SET -> {
                for (KeyValue pair : operation.getSet().getPairsList()) {
                    set(pair, operation.getSet().getSilent());
                }
            }
            case GET -> operation.getGet().getKeysList().forEach(key -> add(key, required(key)));
            case GET_OPTION -> operation.getGetOption().getKeysList().forEach(key -> add(key, value(key)));
            case GET_WITH_DEFAULT -> {
                for (KeyValue pair : operation.getGetWithDefault().getPairsList()) {
                    String key = pair.getKey();
                    add(key, wasSet(key) ? value(key) : pair.hasValue() ? pair.getValue() : null);
                }
            }
            case GET_ALL -> addAll(operation.getGetAll().getPrefix());
            case UNSET -> operation.getUnset().getKeysList().forEach(this::unset);
            case IS_MODIFIABLE ->
                operation.getIsModifiable().getKeysList().forEach(key -> add(key, String.valueOf(isModifiable(key))));
            default -> throw new SinterException("22023", "A request about settings has no operation");
        }
    }

    /** A builder's keys come {@code silent}. One that fails is then only a warning, unless answers depend on it. */
    private void set(KeyValue pair, boolean silent) {
        String key = pair.getKey();
        if (isNobodys(key)) {
            response.addWarnings(key + " is no setting of Spark's or of Sinter's, and is ignored");
            return;
        }
        try {
            if (!pair.hasValue()) {
                throw new SinterException("22004", "The setting '" + key + "' cannot be null");
            }
            if (!isLocked() || !isInForce(key, pair.getValue())) {
                client.session().conf().set(key, pair.getValue());
            }
        } catch (SinterException e) {
            if (!silent || (pair.hasValue() && bearsOnAnswers(key, pair.getValue()))) {
                throw e;
            }
            response.addWarnings(key + " was not set: " + e.reason());
        }
    }

    /** Spark takes any key, so programs carry misspelled ones and those of other vendors. */
    private boolean isNobodys(String key) {
        try {
            state.settings().get(key);
            return false;
        } catch (SinterException unknown) {
            return key.startsWith("spark.sql.")
                    && unknown.sqlState().equals("0A000")
                    && !UNFOLLOWED.matcher(key).lookingAt();
        }
    }

    private boolean isInForce(String key, String value) {
        Settings present = state.settings();
        return present.get(key) != null ? present.with(key, value).equals(present) : value.equalsIgnoreCase(value(key));
    }

    private boolean bearsOnAnswers(String key, String value) {
        if (NEEDLESS.matcher(key).matches()) {
            return false;
        }
        Settings present = state.settings();
        Settings wanted = present.with(key, value);
        return !wanted.dialect().equals(present.dialect())
                || wanted.doubleQuotedIdentifiers() != present.doubleQuotedIdentifiers()
                || !wanted.restrictions().equals(present.restrictions())
                || WriteKeys.defaultOf(key) != null
                || key.equalsIgnoreCase(SessionKeys.SUBSTITUTE);
    }

    private void unset(String key) {
        if (wasSet(key)) {
            client.session().conf().unset(key);
        }
    }

    private String required(String key) {
        String value = value(key);
        if (value == null) {
            throw new SinterException("42K0I", "The setting '" + key + "' has no value")
                    .named("SQL_CONF_NOT_FOUND", "sqlConf", key);
        }
        return value;
    }

    /** As it was given, for as long as that is in force: a program that sets 10MB reads 10MB. */
    private @Nullable String value(String key) {
        String value = client.session().conf().get(key, null);
        if (value == null) {
            return ClientKeys.defaultOf(key);
        }
        Settings present = state.settings();
        String given = state.keys().get(key);
        if (given != null && (value.equals(given) || present.with(key, given).equals(present))) {
            return given;
        }
        return CAPITALS.matcher(key).matches() ? value.toUpperCase(Locale.ROOT) : value;
    }

    /** A setting may have been changed under another of its names. */
    private boolean wasSet(String key) {
        if (state.keys().get(key) != null) {
            return true;
        }
        try {
            return !Objects.equals(
                    state.settings().get(key), Settings.defaults().get(key));
        } catch (SinterException unknown) {
            return false;
        }
    }

    private void addAll(String prefix) {
        Set<String> keys = new TreeSet<>(client.session().conf().getAll().keySet());
        keys.addAll(state.keys().toMap().keySet());
        keys.addAll(Set.of("spark.app.name", "spark.master"));
        for (String key : keys) {
            if (key.startsWith(prefix)) {
                add(key.substring(prefix.length()), value(key));
            }
        }
    }

    private boolean isModifiable(String key) {
        boolean isSql = key.startsWith("spark.sql.") || state.settings().toMap().containsKey(key);
        return isSql && !isLocked() && value(key) != null;
    }

    private boolean isLocked() {
        return state.settings().restrictions().locked();
    }

    private void add(String key, @Nullable String value) {
        KeyValue.Builder pair = KeyValue.newBuilder().setKey(key);
        response.addPairs(value == null ? pair : pair.setValue(value));
    }
}
