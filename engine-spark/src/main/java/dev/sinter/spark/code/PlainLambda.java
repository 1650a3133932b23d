package dev.sinter.spark.code;

import java.io.InvalidObjectException;
import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Stands for a lambda whose interface is not serializable, such as a {@code LongUnaryOperator}. As the JDK's own form
 * for a serializable one, it holds the method that the lambda calls and the values that it has captured.
 *
 * <p>Only the constant pool of the lambda's class names that method. Reading it takes {@code java.lang.invoke} to be
 * open, as it is among the JVM options that Spark asks for. Without that, such a lambda is refused.
 */
record PlainLambda(Class<?> form, String owner, String method, String descriptor, List<@Nullable Object> captured)
        implements Serializable {
    /** Occurs in the name of every lambda's class. */
    static final String MARK = "$$Lambda";

    private static final Pattern BOXING = Pattern.compile(
            "java/lang/(Boolean|Byte|Character|Short|Integer|Long|Float|Double|Number)\\.(valueOf|[a-z]+Value)");

    /** Null if the object is no lambda, or if what it calls is not certain. */
    static @Nullable PlainLambda of(Object lambda) {
        Class<?> type = lambda.getClass();
        if (!type.isHidden() || !type.getName().contains(MARK) || type.getInterfaces().length != 1) {
            return null;
        }
        try {
            List<String[]> called = methodsNamedIn(type);
            called.removeIf(member -> member[0].equals("java/lang/Object") && member[1].equals("<init>"));
            if (called.size() > 1) {
                called.removeIf(
                        member -> BOXING.matcher(member[0] + "." + member[1]).matches());
            }
            // A lambda that goes through a method handle names only that.
            if (called.size() != 1 || called.get(0)[0].startsWith("java/lang/invoke/")) {
                return null;
            }
            List<@Nullable Object> captured = new ArrayList<>();
            for (int i = 1; i <= type.getDeclaredFields().length; i++) {
                Field field = type.getDeclaredField("arg$" + i);
                field.setAccessible(true);
                captured.add(field.get(lambda));
            }
            String[] target = called.get(0);
            PlainLambda form = new PlainLambda(
                    type.getInterfaces()[0], target[0].replace('/', '.'), target[1], target[2], captured);
            form.link(Class.forName(form.owner(), false, type.getClassLoader()));
            return form;
        } catch (Throwable unreadable) {
            return null;
        }
    }

    /** The class, name and descriptor of each method that a class refers to. */
    private static List<String[]> methodsNamedIn(Class<?> type) throws Throwable {
        Field field = MethodHandles.Lookup.class.getDeclaredField("IMPL_LOOKUP");
        field.setAccessible(true);
        MethodHandles.Lookup lookup = (MethodHandles.Lookup) field.get(null);
        Object pool = lookup.unreflect(Class.class.getDeclaredMethod("getConstantPool"))
                .invoke(type);
        MethodHandle tag = lookup.unreflect(pool.getClass().getMethod("getTagAt", int.class));
        MethodHandle member = lookup.unreflect(pool.getClass().getMethod("getMemberRefInfoAt", int.class));
        int size = (int) lookup.unreflect(pool.getClass().getMethod("getSize")).invoke(pool);
        List<String[]> methods = new ArrayList<>();
        for (int i = 1; i < size; i++) {
            if (String.valueOf((Object) tag.invoke(pool, i)).endsWith("METHODREF")) {
                methods.add((String[]) member.invoke(pool, i));
            }
        }
        return methods;
    }

    private Object readResolve() throws InvalidObjectException {
        try {
            return link(ClassResolvingStream.find(owner));
        } catch (ReflectiveOperationException e) {
            throw (InvalidObjectException) new InvalidObjectException(e.toString()).initCause(e);
        }
    }

    private Object link(Class<?> host) throws ReflectiveOperationException {
        MethodHandle target = MethodHandles.insertArguments(handleIn(host).asFixedArity(), 0, captured.toArray());
        return MethodHandleProxies.asInterfaceInstance(form, target);
    }

    private MethodHandle handleIn(Class<?> host) throws ReflectiveOperationException {
        MethodHandles.Lookup lookup = host.getClassLoader() == null
                ? MethodHandles.publicLookup()
                : MethodHandles.privateLookupIn(host, MethodHandles.lookup());
        MethodType signature = MethodType.fromMethodDescriptorString(descriptor, host.getClassLoader());
        if (method.equals("<init>")) {
            return lookup.findConstructor(host, signature);
        }
        try {
            return lookup.findStatic(host, method, signature);
        } catch (IllegalAccessException | NoSuchMethodException notStatic) {
            return lookup.findVirtual(host, method, signature);
        }
    }
}
