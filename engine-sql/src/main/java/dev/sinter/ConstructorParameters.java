package dev.sinter;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the field that each parameter of a constructor fills. Reflection has the names of parameters only after
 * {@code -parameters}, and a guess by order could swap two strings, so otherwise the constructor's code is read.
 */
final class ConstructorParameters {
    /** The bytecode of {@code this.x = p}, where {@code p} may pass through one call such as {@code List.copyOf(p)}. */
    private static final Pattern ASSIGNMENT = Pattern.compile("""
            \\x2A                                  # aload_0
            (?:\\xBB..\\x59)?                      # new, dup
            (?:([\\x1A-\\x2D]) | [\\x15-\\x19](.)) # the load of a local variable
            (?:(?:\\x12. | \\x13..)?               # ldc
               [\\xB6-\\xB8]..                     # invoke
               (?:\\xC0..)?)?                      # checkcast
            \\xB5(.)(.)                            # putfield
            """, Pattern.DOTALL | Pattern.COMMENTS);

    private static final int FIRST_SHORT_LOAD = 0x1A;

    private final DataInputStream in;

    /** The constant pool: the text of each Utf8 entry, and the two indexes of each entry that refers to others. */
    private final Map<Integer, String> texts = new HashMap<>();

    private final Map<Integer, List<Integer>> references = new HashMap<>();

    private ConstructorParameters(DataInputStream in) {
        this.in = in;
    }

    /** The constructors that have parameters, the longest first. */
    static List<Constructor<?>> candidates(Class<?> type) {
        return Stream.of(type.getDeclaredConstructors())
                .filter(each -> each.getParameterCount() > 0
                        && !each.isSynthetic()
                        && !Modifier.isAbstract(type.getModifiers()))
                .sorted(Comparator.<Constructor<?>>comparingInt(each -> -each.getParameterCount())
                        .thenComparing(Constructor::toString))
                .toList();
    }

    /** A different field for each parameter, or null if that of any is in doubt. */
    static @Nullable List<Field> fieldsOf(Constructor<?> constructor) {
        List<Field> free = new ArrayList<>();
        for (Class<?> owner = constructor.getDeclaringClass(); owner != null; owner = owner.getSuperclass()) {
            free.addAll(List.of(owner.getDeclaredFields()));
        }
        free.removeIf(field -> Modifier.isStatic(field.getModifiers()) || field.isSynthetic());
        Parameter[] parameters = constructor.getParameters();
        Map<Integer, String> assigned = assignments(constructor);
        Field[] fields = new Field[parameters.length];
        for (int i = 0, slot = 1; i < fields.length; i++) {
            Class<?> type = parameters[i].getType();
            String name = assigned.getOrDefault(slot, parameters[i].isNamePresent() ? parameters[i].getName() : "");
            fields[i] = takeOnly(
                    free, field -> field.getType() == type && field.getName().equals(name));
            slot += type == long.class || type == double.class ? 2 : 1;
        }
        return Arrays.asList(fields).contains(null) ? null : List.of(fields);
    }

    private static @Nullable Field takeOnly(List<Field> free, Predicate<Field> fits) {
        List<Field> found = free.stream().filter(fits).toList();
        return found.size() == 1 && free.remove(found.get(0)) ? found.get(0) : null;
    }

    /** The name of the first field that each local variable is stored in. None if the class file is not to be had. */
    private static Map<Integer, String> assignments(Constructor<?> constructor) {
        Class<?> type = constructor.getDeclaringClass();
        try (InputStream file = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
            String descriptor = MethodType.methodType(void.class, constructor.getParameterTypes())
                    .toMethodDescriptorString();
            return file == null ? Map.of() : new ConstructorParameters(new DataInputStream(file)).read(descriptor);
        } catch (IOException unreadable) {
            return Map.of();
        }
    }

    private Map<Integer, String> read(String descriptor) throws IOException {
        in.skipNBytes(8);
        readConstants();
        in.skipNBytes(6);
        in.skipNBytes(2L * in.readUnsignedShort());
        // The fields come before the methods, in the same form.
        codeOf(descriptor);
        Map<Integer, String> names = new HashMap<>();
        for (Matcher found = ASSIGNMENT.matcher(codeOf(descriptor)); found.find(); ) {
            int slot = found.group(1) != null
                    ? (found.group(1).charAt(0) - FIRST_SHORT_LOAD) % 4
                    : found.group(2).charAt(0);
            int field = found.group(3).charAt(0) << 8 | found.group(4).charAt(0);
            String name = texts.get(follow(follow(field, 1), 0));
            if (name != null) {
                names.putIfAbsent(slot, name);
            }
        }
        return names;
    }

    private int follow(int entry, int part) {
        return references.getOrDefault(entry, List.of(0, 0)).get(part);
    }

    /** The tags are those of section 4.4 of the JVM's specification. */
    private void readConstants() throws IOException {
        for (int count = in.readUnsignedShort(), entry = 1; entry < count; entry++) {
            int tag = in.readUnsignedByte();
            switch (tag) {
                case 1 -> texts.put(entry, in.readUTF());
                case 9, 12 -> references.put(entry, List.of(in.readUnsignedShort(), in.readUnsignedShort()));
                case 7, 8, 16, 19, 20 -> in.skipNBytes(2);
                case 15 -> in.skipNBytes(3);
                case 3, 4, 10, 11, 17, 18 -> in.skipNBytes(4);
                case 5, 6 -> {
                    in.skipNBytes(8);
                    entry++;
                }
                default -> throw new IOException("a constant of the unknown kind " + tag);
            }
        }
    }

    /** Reads a table of members, and gives the constructor's Code attribute with a character for each byte. */
    private String codeOf(String descriptor) throws IOException {
        String code = "";
        for (int members = in.readUnsignedShort(); members > 0; members--) {
            in.skipNBytes(2);
            String member = texts.get(in.readUnsignedShort()) + texts.get(in.readUnsignedShort());
            for (int attributes = in.readUnsignedShort(); attributes > 0; attributes--) {
                String attribute = texts.get(in.readUnsignedShort());
                byte[] content = in.readNBytes(in.readInt());
                if (member.equals("<init>" + descriptor) && "Code".equals(attribute)) {
                    code = new String(content, StandardCharsets.ISO_8859_1);
                }
            }
        }
        return code;
    }
}
