package dev.sinter.cli;

import dev.sinter.SinterException;
import dev.sinter.plan.LogicalPlan;
import dev.sinter.result.RowCursor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How the shell shows results, and the commands that change it. */
final class Display {
    private static final int USUAL_ROWS = 40;
    private static final int TERMINAL_WIDTH = 0;

    private final Screen screen;
    private Format format;
    private long maxRows = USUAL_ROWS;
    private int maxWidth = TERMINAL_WIDTH;

    /** A result's rows, and a line about each thing that was left out. */
    record Shown(long rows, List<String> notes) {}

    Display(Screen screen, Format format) {
        this.screen = screen;
        this.format = format;
    }

    void setRows(String argument) {
        maxRows = argument.equalsIgnoreCase("all") ? Long.MAX_VALUE : positive(argument, ".rows takes a number or all");
    }

    void setWidth(String argument) {
        maxWidth = switch (argument.toLowerCase(Locale.ROOT)) {
            case "all" -> FittedTable.UNLIMITED;
            case "auto" -> TERMINAL_WIDTH;
            default -> positive(argument, ".width takes a number, all or auto");
        };
    }

    void setFormat(String argument) {
        try {
            format = Format.valueOf(argument.toUpperCase(Locale.ROOT));
        } catch (IllegalArgumentException e) {
            throw new SinterException("22023", ".format takes table, csv or json", e);
        }
    }

    private static int positive(String argument, String usage) {
        if (!argument.matches("[1-9]\\d{0,8}")) {
            throw new SinterException("22023", usage);
        }
        return Integer.parseInt(argument);
    }

    /** Gives null where it counted no rows: for a plan, CSV and JSON, which are never cut. */
    @Nullable
    Shown show(LogicalPlan plan, RowCursor rows, int terminalWidth) throws IOException {
        if (format != Format.TABLE) {
            format.print(rows, screen);
            return null;
        }
        if (PlanText.isResultOf(plan)) {
            PlanText.print(rows, screen);
            return null;
        }
        FittedTable table = new FittedTable(rows, maxWidth == TERMINAL_WIDTH ? terminalWidth : maxWidth);
        long drawn = table.draw(screen, maxRows);
        long hidden = 0;
        while (rows.next()) {
            hidden++;
        }
        List<String> notes = new ArrayList<>();
        if (hidden > 0) {
            notes.add(count(hidden, "more row") + " hidden; .rows all shows every row");
        }
        if (table.hiddenColumns() > 0) {
            notes.add(count(table.hiddenColumns(), "more column") + " hidden; .width all shows every column");
        } else if (table.shortened()) {
            notes.add("Long text is cut; .width all shows it whole");
        }
        return new Shown(drawn + hidden, notes);
    }

    static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }
}
