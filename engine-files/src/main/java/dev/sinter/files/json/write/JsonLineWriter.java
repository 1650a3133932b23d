package dev.sinter.files.json.write;

import dev.sinter.files.format.BlockOutput;
import dev.sinter.files.lines.LineWriter;
import dev.sinter.files.lines.Mark;
import dev.sinter.memory.MemoryBudget;
import dev.sinter.types.Schema;
import dev.sinter.vector.ColumnVector;

/** Writes an object for each row. Every member begins with a comma, and the first comma then becomes the brace. */
final class JsonLineWriter extends LineWriter {
    private final JsonCells[] cells;
    private final Mark[] members;
    private final Mark[] nullMembers;
    private final Mark quote = new Mark("\"");
    private final Mark lineEnd;
    private final int lineBytes;

    JsonLineWriter(BlockOutput out, Schema schema, JsonEncoding encoding, MemoryBudget budget) {
        super(out, budget);
        cells = new JsonCells[schema.size()];
        members = new Mark[cells.length];
        nullMembers = new Mark[cells.length];
        lineEnd = new Mark("}".concat(encoding.separator()));
        int bytes = 1 + lineEnd.length;
        for (int i = 0; i < cells.length; i++) {
            cells[i] = new JsonCells(schema.field(i).type(), encoding, lines);
            String member =
                    ",\"".concat(JsonCells.escape(schema.field(i).name())).concat("\":");
            members[i] = new Mark(cells[i].isQuoted() ? member.concat("\"") : member);
            nullMembers[i] = encoding.writesNulls() ? new Mark(member.concat("null")) : Mark.NONE;
            bytes += members[i].length + "null".length() + cells[i].width();
        }
        lineBytes = bytes;
    }

    @Override
    protected int lineBytes() {
        return lineBytes;
    }

    @Override
    protected void print(ColumnVector[] columns, int from) {
        for (int i = 0; i < cells.length; i++) {
            lines.mark(columns[i], from, members[i], nullMembers[i]);
            cells[i].print(columns[i], from);
            if (cells[i].isQuoted()) {
                lines.mark(columns[i], from, quote, Mark.NONE);
            }
        }
        openObjects();
        lines.mark(lineEnd);
    }

    private void openObjects() {
        for (int line = 0; line < lines.count; line++) {
            lines.text[lines.starts[line]] = '{';
            lines.ends[line] = Math.max(lines.ends[line], lines.starts[line] + 1);
        }
    }
}
