package dev.sinter;

import dev.sinter.encoding.Getter;
import dev.sinter.encoding.StructCodec;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The components of a record or the properties of a bean, and the way to make one.
 *
 * @param members in the order of their columns
 * @param maker takes their values in that order
 */
record ClassMembers(List<Member> members, StructCodec.Maker maker) {
    /** One component or property, with the places where it may be annotated. */
    record Member(String name, Type type, Getter getter, boolean settable, List<AnnotatedElement> declarations) {}

    static ClassMembers of(Class<?> type) {
        try {
            return type.isRecord() ? ofRecord(type) : ofBean(type);
        } catch (ReflectiveOperationException e) {
            throw SinterException.from(e);
        }
    }

    private static ClassMembers ofRecord(Class<?> type) throws ReflectiveOperationException {
        List<Member> members = new ArrayList<>();
        List<Class<?>> parameters = new ArrayList<>();
        for (RecordComponent component : type.getRecordComponents()) {
            Getter getter = Getter.of(handle(component.getAccessor(), type));
            members.add(new Member(
                    component.getName(), component.getGenericType(), getter, true, List.of(component, type)));
            parameters.add(component.getType());
        }
        MethodHandle constructor = handle(type.getDeclaredConstructor(parameters.toArray(new Class<?>[0])), type)
                .asType(MethodType.genericMethodType(parameters.size()));
        return new ClassMembers(
                members, new Records(constructor, constructor.asSpreader(Object[].class, parameters.size())));
    }

    private static ClassMembers ofBean(Class<?> type) throws ReflectiveOperationException {
        Map<String, Method> getters = new TreeMap<>();
        for (Method method : type.getMethods()) {
            String name = propertyOf(method);
            if (name != null) {
                // A bridge has lost its generic type, but is all there is of a getter from a class that is not public.
                getters.merge(name, method, (first, second) -> first.isBridge() ? second : first);
            }
        }
        List<Member> members = new ArrayList<>();
        List<@Nullable MethodHandle> setters = new ArrayList<>();
        for (Map.Entry<String, Method> property : getters.entrySet()) {
            Method getter = property.getValue();
            Method setter = setterOf(type, getter);
            setters.add(
                    setter == null
                            ? null
                            : handle(setter, type)
                                    .asType(MethodType.methodType(void.class, Object.class, Object.class)));
            List<AnnotatedElement> declarations = new ArrayList<>(List.of(getter, type));
            Type declared = getter.getGenericReturnType();
            for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
                for (java.lang.reflect.Field field : owner.getDeclaredFields()) {
                    if (field.getName().equals(property.getKey())) {
                        declarations.add(field);
                    }
                }
                for (Method bridged : getter.isBridge() ? owner.getDeclaredMethods() : new Method[0]) {
                    if (!bridged.isBridge() && property.getKey().equals(propertyOf(bridged))) {
                        declared = bridged.getGenericReturnType();
                    }
                }
            }
            members.add(new Member(
                    property.getKey(), declared, Getter.of(handle(getter, type)), setter != null, declarations));
        }
        return new ClassMembers(members, new Beans(type, constructorOf(type), setters));
    }

    /** The property that a method is the getter of, by the JavaBeans rules, or null. */
    private static @Nullable String propertyOf(Method method) {
        String name = method.getName();
        Class<?> result = method.getReturnType();
        boolean truth = result == boolean.class || result == Boolean.class;
        int prefix = name.startsWith("get") ? 3 : truth && name.startsWith("is") ? 2 : name.length();
        if (prefix == name.length()
                || method.getParameterCount() > 0
                || result == void.class
                || Modifier.isStatic(method.getModifiers())
                || method.getDeclaringClass() == Object.class) {
            return null;
        }
        String rest = name.substring(prefix);
        boolean acronym = rest.length() > 1 && Character.isUpperCase(rest.charAt(1));
        return acronym ? rest : Character.toLowerCase(rest.charAt(0)) + rest.substring(1);
    }

    private static @Nullable Method setterOf(Class<?> type, Method getter) {
        String name = "set" + getter.getName().substring(getter.getName().startsWith("is") ? 2 : 3);
        try {
            return type.getMethod(name, getter.getReturnType());
        } catch (NoSuchMethodException readOnly) {
            return null;
        }
    }

    private static @Nullable MethodHandle constructorOf(Class<?> type) throws IllegalAccessException {
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (constructor.getParameterCount() == 0
                    && !Modifier.isAbstract(type.getModifiers())
                    && constructor.trySetAccessible()) {
                return handle(constructor, type).asType(MethodType.methodType(Object.class));
            }
        }
        return null;
    }

    private static MethodHandle handle(Executable member, Class<?> type) throws IllegalAccessException {
        if (!member.trySetAccessible()) {
            Class<?> owner = member.getDeclaringClass();
            throw new SinterException(
                    "42501",
                    "Sinter may not read " + type.getName() + ": add `opens " + owner.getPackageName()
                            + (ClassMembers.class.getModule().isNamed() ? " to dev.sinter" : "")
                            + ";` to the module-info.java of "
                            + owner.getModule().getName());
        }
        MethodHandle handle = member instanceof Method method
                ? MethodHandles.lookup().unreflect(method)
                : MethodHandles.lookup().unreflectConstructor((Constructor<?>) member);
        return handle.asFixedArity();
    }

    private record Records(MethodHandle canonicalConstructor, MethodHandle spreader) implements StructCodec.Maker {
        @Override
        public Object make(@Nullable Object[] values) throws Throwable {
            return (Object) spreader.invokeExact(values);
        }
    }

    private record Beans(Class<?> type, @Nullable MethodHandle constructor, List<@Nullable MethodHandle> setters)
            implements StructCodec.Maker {
        @Override
        public @Nullable SinterException obstacle() {
            return constructor != null && setters.stream().anyMatch(Objects::nonNull)
                    ? null
                    : SinterException.unsupported("making a " + type.getName()
                            + " from columns: a bean needs a constructor without parameters, and setters");
        }

        @Override
        public Object make(@Nullable Object[] values) throws Throwable {
            Object bean = (Object) Objects.requireNonNull(constructor).invokeExact();
            for (int i = 0; i < values.length; i++) {
                MethodHandle setter = setters.get(i);
                if (setter != null) {
                    setter.invokeExact(bean, values[i]);
                }
            }
            return bean;
        }
    }
}
