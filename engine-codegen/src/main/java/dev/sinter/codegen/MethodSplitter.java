package dev.sinter.codegen;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Cuts long methods into short ones, since the JIT does not compile a huge method. No operator has to know: loop bodies
 * hold no {@code break}, {@code continue} or {@code return}, so any run of their statements can move into a method, and a
 * local that ends up being used in two methods becomes a field.
 */
final class MethodSplitter {
    private static final Pattern DECLARATION = Pattern.compile("(for \\()?([\\w.\\[\\]]+) (\\w+_\\d+)( = .*)");
    private static final Pattern NAME = Pattern.compile("\\w+_\\d+");

    /** A line, or lines with braces ({@code if}, {@code else}, the closing one) and the blocks between them. */
    private record Statement(List<String> lines, List<List<Statement>> blocks, int size, boolean returns) {
        static Statement of(List<String> lines, List<List<Statement>> blocks) {
            boolean returns = lines.get(0).startsWith("return ");
            int size = 0;
            for (String line : lines) {
                size += line.length();
            }
            for (List<Statement> block : blocks) {
                size += sizeOf(block);
                for (Statement inner : block) {
                    returns |= inner.returns();
                }
            }
            return new Statement(lines, blocks, size, returns);
        }
    }

    private final int limit;
    private final @Nullable OperatorTracker tracker;
    private final List<StageSource.Member> parts = new ArrayList<>();
    private final List<String> fields = new ArrayList<>();

    /** {@code limit} is in characters of source. */
    MethodSplitter(int limit, @Nullable OperatorTracker tracker) {
        this.tracker = tracker;
        this.limit = limit;
    }

    /** The methods that have been split off. */
    List<StageSource.Member> parts() {
        return parts;
    }

    /** The declarations of the locals that have become fields. */
    List<String> fields() {
        return fields;
    }

    /** What is left of a method. */
    StageSource.Member split(StageSource.Member method) {
        int size = 0;
        for (String line : method.lines()) {
            size += line.length();
        }
        if (size <= limit) {
            return method;
        }
        int firstPart = parts.size();
        List<String> rest = flatten(shorten(parse(new ArrayDeque<>(method.lines()))), new ArrayList<>());
        List<List<String>> bodies = new ArrayList<>(List.of(rest));
        for (StageSource.Member part : parts.subList(firstPart, parts.size())) {
            bodies.add(part.lines());
        }
        promoteSharedLocals(bodies);
        return new StageSource.Member(method.returnType(), method.name(), rest);
    }

    private static List<Statement> parse(Deque<String> lines) {
        List<Statement> block = new ArrayList<>();
        while (!lines.isEmpty() && !lines.getFirst().startsWith("}")) {
            List<String> own = new ArrayList<>(List.of(lines.removeFirst()));
            List<List<Statement>> blocks = new ArrayList<>();
            while (own.get(own.size() - 1).endsWith("{")) {
                blocks.add(parse(lines));
                own.add(lines.removeFirst());
            }
            block.add(Statement.of(own, blocks));
        }
        return block;
    }

    private List<Statement> shorten(List<Statement> block) {
        List<Statement> current = new ArrayList<>();
        for (Statement statement : block) {
            current.add(statement.size() > limit ? shortenBlocks(statement) : statement);
        }
        while (sizeOf(current) > limit) {
            List<Statement> calls = moveToMethods(current);
            if (sizeOf(calls) >= sizeOf(current)) {
                return calls;
            }
            current = calls;
        }
        return current;
    }

    private Statement shortenBlocks(Statement statement) {
        List<List<Statement>> blocks = new ArrayList<>();
        for (List<Statement> block : statement.blocks()) {
            List<Statement> shortened = shorten(block);
            blocks.add(sizeOf(shortened) > limit / 2 ? moveToMethods(shortened) : shortened);
        }
        return Statement.of(statement.lines(), blocks);
    }

    private List<Statement> moveToMethods(List<Statement> block) {
        List<Statement> calls = new ArrayList<>();
        int from = 0;
        while (from < block.size()) {
            if (block.get(from).returns()) {
                calls.add(block.get(from++));
                continue;
            }
            int to = from + 1;
            int size = block.get(from).size();
            while (to < block.size()
                    && !block.get(to).returns()
                    && size + block.get(to).size() <= limit) {
                size += block.get(to++).size();
            }
            String name = "part" + parts.size();
            parts.add(new StageSource.Member("void", name, flatten(block.subList(from, to), new ArrayList<>())));
            calls.add(Statement.of(List.of(name + "();"), List.of()));
            from = to;
        }
        return calls;
    }

    private void promoteSharedLocals(List<List<String>> bodies) {
        Map<String, Integer> firstUser = new HashMap<>();
        Set<String> shared = new HashSet<>();
        for (int body = 0; body < bodies.size(); body++) {
            for (String line : bodies.get(body)) {
                for (Matcher name = NAME.matcher(line); name.find(); ) {
                    Integer first = firstUser.putIfAbsent(name.group(), body);
                    if (first != null && first != body) {
                        shared.add(name.group());
                    }
                }
            }
        }
        for (List<String> lines : bodies) {
            for (int i = 0; i < lines.size(); i++) {
                Matcher local = DECLARATION.matcher(lines.get(i));
                if (local.matches() && shared.contains(local.group(3))) {
                    fields.add(local.group(2) + " " + local.group(3) + ";");
                    String assignment =
                            Objects.requireNonNullElse(local.group(1), "") + local.group(3) + local.group(4);
                    String declaration = lines.set(i, assignment);
                    if (tracker != null) {
                        tracker.rewritten(declaration, assignment);
                    }
                }
            }
        }
    }

    private static List<String> flatten(List<Statement> block, List<String> lines) {
        for (Statement statement : block) {
            for (int i = 0; i < statement.lines().size(); i++) {
                lines.add(statement.lines().get(i));
                if (i < statement.blocks().size()) {
                    flatten(statement.blocks().get(i), lines);
                }
            }
        }
        return lines;
    }

    private static int sizeOf(List<Statement> block) {
        int size = 0;
        for (Statement statement : block) {
            size += statement.size();
        }
        return size;
    }
}
