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
import java.util.Date;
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
    record Member(String name, Type type, Getter getter, boolean settable, List<AnnotatedElement> declarations) {
        Member settable(boolean taken) {
            return new Member(name, type, getter, taken, declarations);
        }
    }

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
        if (type == Date.class) {
            return ofDate(members);
        }
        MethodHandle empty = constructorOf(type);
        if (empty == null || setters.isEmpty() || setters.contains(null)) {
            ClassMembers constructed = ofConstructor(type, members, setters, empty != null);
            if (constructed != null) {
                return constructed;
            }
        }
        return new ClassMembers(members, new Beans(type, empty, List.of(), setters));
    }

    /** Only {@code time} is read back. Setting the other properties would move an hour that daylight saving repeats. */
    @SuppressWarnings("JavaUtilDate")
    private static ClassMembers ofDate(List<Member> properties) {
        List<Member> members = properties.stream()
                .map(member -> member.settable(member.name().equals("time")))
                .toList();
        int time = members.stream().map(Member::name).toList().indexOf("time");
        return new ClassMembers(members, values -> new Date((Long) Objects.requireNonNull(values[time])));
    }

    /**
     * A class that is made by its longest constructor whose parameters all fill properties, and then by its setters.
     * Without getters, the fields that the constructor fills are its properties. Null if setters can do as much.
     */
    private static @Nullable ClassMembers ofConstructor(
            Class<?> type, List<Member> getters, List<@Nullable MethodHandle> setters, boolean isBean)
            throws IllegalAccessException {
        for (Constructor<?> constructor : ConstructorParameters.candidates(type)) {
            List<java.lang.reflect.Field> fields = ConstructorParameters.fieldsOf(constructor);
            if (fields == null) {
                continue;
            }
            List<Member> members = new ArrayList<>(getters);
            List<@Nullable MethodHandle> later = new ArrayList<>(setters);
            List<Integer> arguments = new ArrayList<>();
            boolean needed = !isBean;
            for (java.lang.reflect.Field field : fields) {
                if (getters.isEmpty() && field.trySetAccessible()) {
                    Getter getter = Getter.of(MethodHandles.lookup().unreflectGetter(field));
                    members.add(
                            new Member(field.getName(), field.getGenericType(), getter, true, List.of(field, type)));
                    later.add(null);
                }
                int position = positionOf(field, members);
                arguments.add(position);
                if (position >= 0) {
                    needed |= later.set(position, null) == null;
                    members.set(position, members.get(position).settable(true));
                }
            }
            if (needed && !arguments.contains(-1)) {
                MethodHandle spreader = handle(constructor, type)
                        .asType(MethodType.genericMethodType(fields.size()))
                        .asSpreader(Object[].class, fields.size());
                return new ClassMembers(members, new Beans(type, spreader, arguments, later));
            }
        }
        return null;
    }

    /** Kotlin names the field behind {@code isActive()} as the method. */
    private static int positionOf(java.lang.reflect.Field field, List<Member> members) {
        for (String prefix : List.of("", "is")) {
            for (int i = 0; i < members.size(); i++) {
                Member member = members.get(i);
                if (field.getName().equalsIgnoreCase(prefix + member.name())
                        && field.getGenericType().equals(member.type())) {
                    return i;
                }
            }
        }
        return -1;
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
                return handle(constructor, type)
                        .asType(MethodType.methodType(Object.class))
                        .asSpreader(Object[].class, 0);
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

    /** {@code arguments} are the positions of the values that the constructor takes, in one array. */
    private record Beans(
            Class<?> type,
            @Nullable MethodHandle constructor,
            List<Integer> arguments,
            List<@Nullable MethodHandle> setters)
            implements StructCodec.Maker {
        @Override
        public @Nullable SinterException obstacle() {
            return constructor != null
                            && (!arguments.isEmpty() || setters.stream().anyMatch(Objects::nonNull))
                    ? null
                    : SinterException.unsupported("making a " + type.getName()
                            + " from columns: a bean needs a constructor without parameters, and setters; any other class a"
                            + " constructor that stores each parameter in a field, or whose parameters are named as fields"
                            + " and compiled with -parameters");
        }

        @Override
        public Object make(@Nullable Object[] values) throws Throwable {
            @Nullable Object[] given = new Object[arguments.size()];
            for (int i = 0; i < given.length; i++) {
                given[i] = values[arguments.get(i)];
            }
            Object bean = (Object) Objects.requireNonNull(constructor).invokeExact(given);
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
