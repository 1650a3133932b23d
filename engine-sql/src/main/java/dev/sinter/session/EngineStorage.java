package dev.sinter.session;

import dev.sinter.command.RemoteStorage;
import dev.sinter.command.RemoteWrite;
import dev.sinter.context.Cancellation;
import dev.sinter.plan.LocalRelation;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.query.QueryContext;
import dev.sinter.table.Table;
import dev.sinter.types.Schema;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a session's {@link RemoteEngine} can reach, for its commands. */
record EngineStorage(SessionState session, QueryRunner runner, RemoteEngine remote) implements RemoteStorage {
    @Override
    public Table open(
            String format,
            List<String> uris,
            Map<String, String> options,
            @Nullable Schema schema,
            Cancellation cancellation) {
        QueryContext context = session.newContext(cancellation);
        try {
            return remote.openFiles(runner.request(LocalRelation.oneRow(), context), format, uris, options, schema);
        } finally {
            context.memory().close();
        }
    }

    @Override
    public long write(LogicalPlan analyzed, RemoteWrite write, Cancellation cancellation) {
        QueryContext context = session.newContext(cancellation);
        try {
            return remote.write(runner.sendAlways(analyzed, context), write);
        } finally {
            context.memory().close();
        }
    }
}
