package dev.sinter.files.delta;

import dev.sinter.SinterException;
import dev.sinter.cast.Casts;
import dev.sinter.expression.Expression;
import dev.sinter.expression.Literal;
import dev.sinter.files.FileRequest;
import dev.sinter.files.access.Disk;
import dev.sinter.files.access.FileAccess;
import dev.sinter.files.access.FileOptions;
import dev.sinter.files.access.Locations;
import dev.sinter.files.access.TableFormats;
import dev.sinter.interpreter.Interpreter;
import dev.sinter.table.TimeTravel;
import dev.sinter.types.AtomicType;
import dev.sinter.types.Schema;
import dev.sinter.types.StructType;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The table and the version that a path and options name.
 *
 * @param time null for the newest version
 */
record DeltaRequest(Path root, @Nullable TimeTravel time) {
    private static final List<String> OF_THE_CHANGE_FEED =
            List.of("startingVersion", "startingTimestamp", "endingVersion", "endingTimestamp");

    static DeltaRequest of(FileRequest request, FileAccess access) {
        FileOptions options = new FileOptions(request.options());
        if (request.paths().size() > 1) {
            throw FileOptions.invalid("path", "must name one Delta table, and not several");
        } else if (!request.paths().isEmpty() && options.has("path")) {
            throw FileOptions.invalid("path", "cannot be set when paths are passed too");
        }
        Path path = request.paths().isEmpty()
                ? Locations.parse(options.text("path", ""))
                : request.paths().get(0).toAbsolutePath();
        access.check(path);
        List<TimeTravel> times = new ArrayList<>();
        String name = Disk.name(path);
        int at = name.lastIndexOf('@');
        if (at > 0 && !TableFormats.isDelta(path, access)) {
            String suffix = name.substring(at + 1);
            add(TimeTravel.spelled(suffix, true), TimeTravel.spelled(suffix, false), request.zone(), times);
            path = times.isEmpty() ? path : path.resolveSibling(name.substring(0, at));
        }
        add(given(options, "versionAsOf"), given(options, "timestampAsOf"), request.zone(), times);
        if (times.size() > 1) {
            throw TimeTravel.givenTwice();
        } else if (options.flag("readChangeFeed", false) || options.flag("readChangeData", false)) {
            throw SinterException.unsupported("reading the change data feed of a Delta table");
        }
        options.text("format", "");
        options.flag("mergeSchema", false);
        // The options of a table in the catalog may be for its writes.
        if (!request.mayBeAbsent()) {
            options.refuseOthers(OF_THE_CHANGE_FEED);
        }
        return new DeltaRequest(path, times.isEmpty() ? null : times.get(0));
    }

    private static @Nullable String given(FileOptions options, String name) {
        return options.has(name) ? options.text(name, "") : null;
    }

    private static void add(@Nullable String version, @Nullable String time, ZoneId zone, List<TimeTravel> times) {
        if (version != null) {
            times.add(TimeTravel.toVersion(version));
        }
        if (time != null) {
            try {
                Expression timestamp = Casts.to(Literal.of(time), AtomicType.TIMESTAMP, zone);
                times.add(TimeTravel.toTime(Interpreter.fold(timestamp).value().low));
            } catch (SinterException e) {
                throw new SinterException("42K0E", "The time to travel to, '" + time + "', is not a timestamp", e);
            }
        }
    }

    /** Refuses columns that were given, unless they are the table's own. */
    static void checkColumns(FileRequest request, Schema own, Path root) {
        Schema given = request.schema();
        boolean same = given == null || given.types().equals(own.types());
        for (int i = 0; same && given != null && i < given.size(); i++) {
            same = given.field(i).name().equalsIgnoreCase(own.field(i).name());
        }
        if (!same) {
            throw new SinterException(
                    "42KD7",
                    "The given columns are not those of the Delta table " + root + ", which has "
                            + StructType.of(own).sql() + ". Leave them out");
        }
    }
}
