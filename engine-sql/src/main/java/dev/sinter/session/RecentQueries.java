package dev.sinter.session;

import dev.sinter.parser.ParsedStatement;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Treats the text of a query that one session has lately run as a {@link PreparedQuery}, so that it need not be parsed and
 * analyzed again. They are forgotten with any garbage collection, and so keep no table or object alive. Thread-safe.
 */
public final class RecentQueries {
    private static final int MOST = 64;

    private final SessionState session;
    private WeakReference<Map<String, PreparedQuery>> recent = new WeakReference<>(null);

    /** The only setting that changes how a text is parsed. */
    private boolean quotedIdentifiers;

    public RecentQueries(SessionState session) {
        this.session = session;
    }

    /** Checks a statement's syntax, unless that has been done. */
    public PreparedQuery prepare(String sql) {
        Map<String, PreparedQuery> known = known();
        PreparedQuery query = known.get(sql);
        if (query == null || query.statement().isStaleUnder(session.keys())) {
            query = new PreparedQuery(session, session.prepare(sql));
            if (query.statement().kind() == ParsedStatement.Kind.QUERY) {
                known.put(sql, query);
            }
        }
        return query;
    }

    private synchronized Map<String, PreparedQuery> known() {
        Map<String, PreparedQuery> known = recent.get();
        boolean quoted = session.settings().doubleQuotedIdentifiers();
        if (known == null || known.size() > MOST || quoted != quotedIdentifiers) {
            known = new ConcurrentHashMap<>();
            recent = new WeakReference<>(known);
            quotedIdentifiers = quoted;
        }
        return known;
    }
}
