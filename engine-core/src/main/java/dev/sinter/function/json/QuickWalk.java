package dev.sinter.function.json;

import static dev.sinter.serde.json.JsonScanner.DECLINED;

import dev.sinter.function.json.JsonPath.Step;
import dev.sinter.function.json.JsonPath.Style;
import dev.sinter.serde.json.CompactText;
import dev.sinter.serde.json.JsonScanner;
import dev.sinter.vector.Value;

/**
 * Follows a {@link JsonPath} through the bytes of ordinary JSON, for one worker. Each method passes the value at a position
 * as a {@link JsonScanner} does. A step leads one level down, so the number of steps taken is also the depth.
 */
final class QuickWalk {
    private final JsonScanner scanner = new JsonScanner();
    private final CompactText result = new CompactText(scanner, true);
    private Step[] steps = {};

    /** How many parts of the last value have been selected. */
    private int found;

    /** Puts the text of what a path selects into a holder, or NULL; or returns false to leave that to the parser. */
    boolean select(byte[] json, int offset, int length, Step[] path, Value out) {
        int start = scanner.load(json, offset, length);
        if (start < 0 || (scanner.bytes[start] | 0x20) != '{' || path.length >= JsonScanner.MAX_DEPTH) {
            return false;
        }
        steps = path;
        result.length = 0;
        if (value(start, Style.RAW, 0) < 0) {
            return false;
        }
        Value text = result.text();
        out.setBytes(text.bytes, 0, text.length).isNull = found == 0;
        return true;
    }

    private int value(int start, Style style, int next) {
        if (next == steps.length) {
            return selected(start, style, next);
        }
        Step step = steps[next];
        if (scanner.bytes[start] == '{' && step.name != null) {
            return member(step.encodedName, start, style, next + 1);
        }
        if (scanner.bytes[start] == '[' && step.name == null) {
            return step.isWildcard()
                    ? every(start, style, next + 1)
                    : element(step.index, start, isWildcard(next + 1) ? Style.QUOTED : style, next + 1);
        }
        found = 0;
        return scanner.value(start, next);
    }

    private int selected(int start, Style style, int depth) {
        if (scanner.bytes[start] == '[' && style == Style.FLATTENED) {
            // Flattening goes as deep as the arrays do, which only a pass over them bounds.
            return scanner.value(start, depth) < 0 ? DECLINED : elements(start, style, depth);
        }
        found = 1;
        int end = scanner.value(start, depth);
        if (end >= 0 && scanner.bytes[start] == '"' && style == Style.RAW) {
            result.append(scanner.characters(start, end));
            return end;
        }
        result.separate();
        return end >= 0 && result.appendValue(start, end) ? end : DECLINED;
    }

    private int member(byte[] name, int start, Style style, int next) {
        boolean tried = false;
        found = 0;
        int at = scanner.firstItem(start, '}');
        while (JsonScanner.hasItem(at) && (at = scanner.key(at)) >= 0) {
            if (found > 0 || !scanner.keyIs(name, 0, name.length) || scanner.bytes[at] == 'n') {
                at = scanner.value(at, next);
            } else {
                at = tried ? DECLINED : value(at, style, next);
                tried = true;
            }
            at = scanner.nextItem(at, '}');
        }
        return JsonScanner.end(at);
    }

    private int element(long index, int start, Style style, int next) {
        found = 0;
        int at = scanner.firstItem(start, ']');
        for (long i = 0; JsonScanner.hasItem(at); i++) {
            at = scanner.nextItem(i == index ? value(at, style, next) : scanner.value(at, next), ']');
        }
        return JsonScanner.end(at);
    }

    private int every(int start, Style style, int next) {
        int before = result.length;
        result.separate();
        int bracket = result.length;
        result.put('[');
        int end = isWildcard(next)
                ? elements(start, Style.FLATTENED, next + 1)
                : elements(start, style == Style.RAW ? Style.QUOTED : style, next);
        if (isWildcard(next) || style == Style.QUOTED || found > 1) {
            result.put(']');
        } else if (found == 1) {
            // A single match stands without brackets.
            result.remove(bracket);
        } else {
            result.length = before;
        }
        return end;
    }

    private int elements(int start, Style style, int next) {
        int count = 0;
        int at = scanner.firstItem(start, ']');
        while (JsonScanner.hasItem(at)) {
            at = scanner.nextItem(value(at, style, next), ']');
            count += Math.min(1, found);
        }
        found = count;
        return JsonScanner.end(at);
    }

    private boolean isWildcard(int position) {
        return position < steps.length && steps[position].isWildcard();
    }
}
