package dev.sinter;

import dev.sinter.encoding.ArrayCodec;
import dev.sinter.encoding.BinaryCodec;
import dev.sinter.encoding.Codec;
import dev.sinter.encoding.DecimalCodec;
import dev.sinter.encoding.MapCodec;
import dev.sinter.encoding.NumberCodec;
import dev.sinter.encoding.OptionalCodec;
import dev.sinter.encoding.StructCodec;
import dev.sinter.encoding.TextCodec;
import dev.sinter.encoding.TimeCodec;
import dev.sinter.encoding.VariantCodec;
import dev.sinter.types.AtomicType;
import dev.sinter.types.DataType;
import dev.sinter.types.DecimalType;
import dev.sinter.variant.VariantVal;
import java.lang.annotation.Annotation;
import java.lang.invoke.MethodType;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Finds the codec of a Java class from the declared types of its fields. */
final class ClassCodecs {
    private static final int DEFAULT_SCALE = 18;
    private static final int MAX_DEPTH = 64;
    private static final Map<Class<?>, AtomicType> NUMBERS = Map.of(
            Boolean.class, AtomicType.BOOLEAN,
            Byte.class, AtomicType.BYTE,
            Short.class, AtomicType.SHORT,
            Integer.class, AtomicType.INT,
            Long.class, AtomicType.LONG,
            Float.class, AtomicType.FLOAT,
            Double.class, AtomicType.DOUBLE);
    private static final Map<Class<?>, Class<?>> OPTIONAL_NUMBERS = Map.of(
            OptionalInt.class, Integer.class, OptionalLong.class, Long.class, OptionalDouble.class, Double.class);

    /** A class with its type arguments, or an array with its element. */
    private record Declared(Class<?> raw, List<Declared> arguments) {}

    /** A field's path, and the declarations whose annotations apply to it. */
    private record Place(String name, List<AnnotatedElement> declarations) {
        <A extends Annotation> @Nullable A annotation(Class<A> kind) {
            for (AnnotatedElement declaration : declarations) {
                if (declaration.isAnnotationPresent(kind)) {
                    return declaration.getAnnotation(kind);
                }
            }
            return null;
        }
    }

    private final List<Declared> enclosing = new ArrayList<>();

    private ClassCodecs() {}

    static Codec of(Class<?> type) {
        if (type == Row.class) {
            throw new SinterException("42000", "Row.class names no columns: use Encoders.row(schema)");
        }
        String name = type.getClassLoader() == null ? "value" : type.getSimpleName();
        return new ClassCodecs().codec(resolve(type, Map.of()), new Place(name, List.of()));
    }

    private Codec codec(Declared type, Place place) {
        Class<?> raw = type.raw();
        Codec scalar = scalar(raw, place);
        if (scalar != null) {
            return scalar;
        } else if (OPTIONAL_NUMBERS.containsKey(raw)) {
            return new OptionalCodec(raw, codec(resolve(OPTIONAL_NUMBERS.get(raw), Map.of()), place));
        } else if (raw == Optional.class) {
            return new OptionalCodec(raw, codec(argument(type, 0, place), place));
        } else if (raw.isArray() || ArrayCodec.supports(raw)) {
            return new ArrayCodec(raw, codec(argument(type, 0, place), place), place.name());
        } else if (MapCodec.supports(raw)) {
            Codec key = codec(argument(type, 0, place), place);
            if (key.type().holdsMap()) {
                throw unsupported(place, "a map whose keys hold maps");
            }
            return new MapCodec(raw, key, codec(argument(type, 1, place), place), place.name());
        }
        return struct(type, place);
    }

    private static @Nullable Codec scalar(Class<?> raw, Place place) {
        Class<?> boxed = MethodType.methodType(raw).wrap().returnType();
        AtomicType number = NUMBERS.get(boxed);
        DataType time = TimeCodec.typeOf(raw);
        if (number != null) {
            return new NumberCodec(number, raw, place.name());
        } else if (time != null) {
            return new TimeCodec(time, raw, place.name());
        } else if (raw == String.class || raw == UUID.class || boxed == Character.class || raw.isEnum()) {
            return new TextCodec(raw, place.name());
        } else if (raw == BigDecimal.class || raw == BigInteger.class) {
            Decimal chosen = place.annotation(Decimal.class);
            DecimalType type = chosen != null
                    ? new DecimalType(chosen.precision(), chosen.scale())
                    : new DecimalType(DecimalType.MAX_PRECISION, raw == BigDecimal.class ? DEFAULT_SCALE : 0);
            if (raw == BigInteger.class && type.scale() != 0) {
                throw unsupported(place, "a BigInteger with a scale");
            }
            return new DecimalCodec(type, raw, place.name());
        }
        if (raw == VariantVal.class) {
            return new VariantCodec(place.name());
        }
        return raw == byte[].class ? new BinaryCodec(place.name()) : null;
    }

    private Codec struct(Declared type, Place place) {
        Class<?> raw = type.raw();
        if (raw == Object.class) {
            throw unsupported(place, "Object, or a type parameter whose argument is not declared");
        }
        // As in Spark, a java.util.Date is a bean.
        if ((raw.getName().startsWith("java.") && raw != java.util.Date.class)
                || raw == Row.class
                || Iterable.class.isAssignableFrom(raw)
                || Map.class.isAssignableFrom(raw)) {
            throw unsupported(place, "a " + raw.getName() + ", which has no SQL type");
        }
        if (enclosing.contains(type) || enclosing.size() == MAX_DEPTH) {
            throw unsupported(place, "a " + raw.getSimpleName() + " inside itself: a cyclic class has no SQL type");
        }
        ClassMembers members = ClassMembers.of(raw);
        if (members.members().isEmpty()) {
            throw unsupported(place, "a " + raw.getName() + ", which has neither record components nor public getters");
        }
        Map<Type, Declared> variables = new HashMap<>();
        bind(type, variables);
        enclosing.add(type);
        List<StructCodec.Property> properties = new ArrayList<>();
        for (ClassMembers.Member member : members.members()) {
            Place inner = new Place(place.name() + "." + member.name(), member.declarations());
            Codec codec = codec(resolve(member.type(), variables), inner);
            properties.add(new StructCodec.Property(member.name(), codec, member.getter(), member.settable()));
        }
        enclosing.remove(enclosing.size() - 1);
        return new StructCodec(raw, properties, members.maker(), place.name());
    }

    /** Notes what the type parameters of a class and its superclasses stand for. */
    private static void bind(Declared type, Map<Type, Declared> variables) {
        TypeVariable<?>[] parameters = type.raw().getTypeParameters();
        for (int i = 0; i < type.arguments().size(); i++) {
            variables.put(parameters[i], type.arguments().get(i));
        }
        Type parent = type.raw().getGenericSuperclass();
        if (parent != null) {
            bind(resolve(parent, variables), variables);
        }
    }

    private static Declared resolve(Type type, Map<Type, Declared> variables) {
        if (type instanceof Class<?> raw) {
            return new Declared(raw, raw.isArray() ? List.of(resolve(raw.componentType(), variables)) : List.of());
        } else if (type instanceof ParameterizedType generic) {
            List<Declared> arguments = new ArrayList<>();
            for (Type argument : generic.getActualTypeArguments()) {
                arguments.add(resolve(argument, variables));
            }
            return new Declared((Class<?>) generic.getRawType(), arguments);
        } else if (type instanceof GenericArrayType array) {
            Declared element = resolve(array.getGenericComponentType(), variables);
            return new Declared(element.raw().arrayType(), List.of(element));
        } else if (type instanceof WildcardType wildcard) {
            return resolve(wildcard.getUpperBounds()[0], variables);
        }
        return variables.getOrDefault(type, new Declared(Object.class, List.of()));
    }

    private static Declared argument(Declared type, int index, Place place) {
        if (type.arguments().isEmpty()) {
            throw unsupported(place, "a " + type.raw().getSimpleName() + " without type arguments");
        }
        return type.arguments().get(index);
    }

    private static SinterException unsupported(Place place, String what) {
        return SinterException.unsupported("`" + place.name() + "` is " + what);
    }
}
