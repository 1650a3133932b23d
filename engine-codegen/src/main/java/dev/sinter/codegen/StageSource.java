package dev.sinter.codegen;

import dev.sinter.runtime.BufferedRowIterator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The members of a generated class, and their text. */
final class StageSource {
    /** A method without parameters, a statement or a brace on each line. */
    record Member(String returnType, String name, List<String> lines) {}

    /** Past this many split-off methods they go into nested classes, since a class has room for 65,535 constants. */
    private static final int METHODS_PER_CLASS = 16;

    private final Map<String, Class<?>> imports = new TreeMap<>();
    private final List<String> fields = new ArrayList<>();
    private final List<Member> methods = new ArrayList<>();

    String nameOf(Class<?> type) {
        if (type.isArray()) {
            return nameOf(type.componentType()) + "[]";
        }
        if (type.isPrimitive()) {
            return type.getName();
        }
        Class<?> imported = imports.putIfAbsent(type.getSimpleName(), type);
        return imported == null || imported == type ? type.getSimpleName() : type.getCanonicalName();
    }

    void addField(String type, String name) {
        fields.add(type + " " + name + ";");
    }

    void addMethod(String returnType, String name, List<String> lines) {
        methods.add(new Member(returnType, name, lines));
    }

    /** The class's lines, with every method that is longer than so many characters cut into shorter ones. */
    List<String> render(String className, int methodChars, @Nullable OperatorTracker tracker) {
        String superclass = nameOf(BufferedRowIterator.class);
        MethodSplitter splitter = new MethodSplitter(methodChars, tracker);
        List<Member> kept = new ArrayList<>();
        for (Member method : methods) {
            kept.add(splitter.split(method));
        }
        List<Member> parts = splitter.parts();
        boolean nested = parts.size() > METHODS_PER_CLASS;
        Map<String, String> calls = new HashMap<>();
        for (int i = 0; nested && i < parts.size(); i++) {
            String call = parts.get(i).name() + "();";
            calls.put(call, "nested" + i / METHODS_PER_CLASS + "." + call);
        }

        List<String> lines = new ArrayList<>();
        for (Class<?> type : imports.values()) {
            lines.add("import " + type.getCanonicalName() + ";");
        }
        lines.add("");
        lines.add("public final class " + className + " extends " + superclass + " {");
        lines.addAll(fields);
        lines.addAll(splitter.fields());
        addMethods(kept, calls, lines);
        for (int from = 0; from < parts.size(); from += METHODS_PER_CLASS) {
            int index = from / METHODS_PER_CLASS;
            if (nested) {
                lines.add("");
                lines.add("final Nested" + index + " nested" + index + " = new Nested" + index + "();");
                lines.add("final class Nested" + index + " {");
            }
            addMethods(parts.subList(from, Math.min(parts.size(), from + METHODS_PER_CLASS)), calls, lines);
            if (nested) {
                lines.add("}");
            }
        }
        lines.add("}");
        return lines;
    }

    private static void addMethods(List<Member> members, Map<String, String> calls, List<String> lines) {
        for (Member method : members) {
            lines.add("");
            lines.add("public " + method.returnType() + " " + method.name() + "() {");
            for (String line : method.lines()) {
                lines.add(calls.isEmpty() ? line : calls.getOrDefault(line, line));
            }
            lines.add("}");
        }
    }

    /** A rendered source as people read it. Only they need that, so it is left until they ask. */
    static String indent(String source) {
        StringBuilder text = new StringBuilder();
        int depth = 0;
        for (String line : source.split("\n", -1)) {
            depth -= line.startsWith("}") ? 1 : 0;
            for (int i = line.isEmpty() ? 0 : Math.min(depth, 40); i > 0; i--) {
                text.append("  ");
            }
            text.append(line).append('\n');
            depth += line.endsWith("{") ? 1 : 0;
        }
        return text.toString();
    }
}
