package dev.sinter.command;

import dev.sinter.context.Cancellation;
import dev.sinter.plan.LogicalPlan;

/** REFRESH 'path', which has the caches of the files there read them again. Other queries list files as they run. */
public record RefreshPath(String path) implements Command {
    @Override
    public LogicalPlan run(Environment session, Cancellation cancellation) {
        if (new FileReading(session, cancellation).isRemote(path)) {
            session.catalog().watches().writtenRemotely();
        } else {
            session.catalog().watches().written(FileReading.path(path));
        }
        return Results.none();
    }
}
