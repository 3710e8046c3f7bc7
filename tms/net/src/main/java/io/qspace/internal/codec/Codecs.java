package io.qspace.internal.codec;

import io.qspace.api.QSpaceException;
import io.qspace.api.Reason;
import io.qspace.internal.record.FieldWriter;
import io.qspace.internal.record.Fields;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Derives a codec from a declared type, so that a call or command is defined once, as a record.
 *
 * <pre>
 * record            nested: its components, tagged 1, 2, 3 in order
 * sealed interface  nested: 1 the simple name of the record, 2 the record
 * enum              the constant's name
 * List, Optional    the tag once for each element, nested: 1 the element
 * </pre>
 *
 * <p>The input never names a class: it can only choose among the records that a sealed interface permits.
 */
public final class Codecs {
    private static final Map<Type, Codec<?>> KNOWN = new ConcurrentHashMap<>(ValueCodecs.BY_TYPE);
    private static final Map<Class<?>, Type> RESULTS = new ConcurrentHashMap<>();

    /** Well-formed input that names a call or command of a later version. */
    public static final class UnknownKindException extends IllegalArgumentException {
        private static final long serialVersionUID = 1L;

        UnknownKindException(Class<?> family, String name) {
            super(family.getSimpleName() + " "
                    + name.substring(0, Math.min(name.length(), 40)).replaceAll("\\W", "?"));
        }
    }

    private Codecs() {}

    @SuppressWarnings("unchecked") // Each codec is kept under the type that it was derived from.
    public static <T> Codec<T> of(Type type) {
        Codec<?> codec = KNOWN.get(type);
        if (codec == null) {
            codec = derive(type);
            KNOWN.put(type, codec);
        }
        return (Codec<T>) codec;
    }

    /** Returns the records that implement a sealed interface. */
    public static List<Class<?>> kindsOf(Class<?> family) {
        if (!family.isSealed()) {
            return List.of(family);
        }
        return Arrays.stream(family.getPermittedSubclasses())
                .flatMap(member -> kindsOf(member).stream())
                .distinct()
                .toList();
    }

    /** Returns the {@code R} with which a record implements {@code Family<R>}. */
    public static Type resultOf(Class<?> kind, Class<?> family) {
        return RESULTS.computeIfAbsent(
                kind, any -> resultsOf(kind, family).findFirst().orElseThrow());
    }

    private static Stream<Type> resultsOf(Class<?> kind, Class<?> family) {
        return Arrays.stream(kind.getGenericInterfaces())
                .flatMap(parent -> raw(parent) == family
                        ? Stream.of(argument(parent))
                        : resultsOf(raw(parent), family)
                                .map(found -> found instanceof TypeVariable ? argument(parent) : found));
    }

    private static Codec<?> derive(Type type) {
        Class<?> raw = raw(type);
        if (raw == List.class) {
            return of(argument(type)).list();
        }
        if (raw == Map.class) {
            // Every map in the port is of text to text.
            return of(Map.class);
        }
        if (raw == Optional.class) {
            return of(argument(type))
                    .list()
                    .<Optional<Object>>as(
                            list -> list.isEmpty() ? Optional.empty() : Optional.of(list.get(0)),
                            optional -> optional.map(List::of).orElse(List.of()));
        }
        if (raw.isEnum()) {
            return forEnum(raw);
        }
        if (raw.isRecord()) {
            return forRecord(raw);
        }
        if (raw.isSealed()) {
            return forFamily(raw);
        }
        throw new IllegalStateException("The protocol has no form for " + type + "; add one to ValueCodecs");
    }

    private static Codec<Object> forEnum(Class<?> type) {
        Function<Object, String> nameOf = constant -> ((Enum<?>) constant).name();
        Map<String, Object> byName =
                Arrays.stream(type.getEnumConstants()).collect(Collectors.toMap(nameOf, constant -> constant));
        return ValueCodecs.TEXT.as(name -> named(byName, type, name), nameOf);
    }

    private static Codec<Object> forFamily(Class<?> family) {
        Map<String, Class<?>> byName =
                kindsOf(family).stream().collect(Collectors.toMap(Class::getSimpleName, kind -> kind));
        return Codec.nested(
                (out, value) ->
                        of(value.getClass()).write(out.text(1, value.getClass().getSimpleName()), 2, value),
                in -> of(named(byName, family, in.text(1))).read(in, 2));
    }

    private static <T> T named(Map<String, T> byName, Class<?> family, String name) {
        T found = byName.get(name);
        if (found == null) {
            throw new UnknownKindException(family, name);
        }
        return found;
    }

    private static Codec<Object> forRecord(Class<?> type) {
        List<RecordComponent> components = List.of(type.getRecordComponents());
        List<Codec<Object>> codecs =
                components.stream().map(each -> of(each.getGenericType())).toList();
        try {
            Shape shape = new Shape(
                    type.getDeclaredConstructor(
                            components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new)),
                    components,
                    codecs);
            // A package's calls need not be public.
            shape.constructor().setAccessible(true);
            components.forEach(each -> each.getAccessor().setAccessible(true));
            return Codec.nested(shape::write, shape::read);
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Class<?> raw(Type type) {
        return (Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type);
    }

    private static Type argument(Type type) {
        return ((ParameterizedType) type).getActualTypeArguments()[0];
    }

    private record Shape(Constructor<?> constructor, List<RecordComponent> components, List<Codec<Object>> codecs) {
        void write(FieldWriter out, Object record) {
            for (int i = 0; i < components.size(); i++) {
                codecs.get(i).write(out, i + 1, valueOf(components.get(i), record));
            }
        }

        Object read(Fields in) {
            Object[] values = new Object[components.size()];
            Arrays.setAll(values, i -> codecs.get(i).read(in, i + 1));
            try {
                return constructor.newInstance(values);
            } catch (InvocationTargetException e) {
                throw new IllegalArgumentException(String.valueOf(e.getCause()), e);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }

        private static Object valueOf(RecordComponent component, Object record) {
            try {
                Object value = component.getAccessor().invoke(record);
                if (value == null) {
                    throw new QSpaceException(
                            Reason.INVALID_ARGUMENT, "The " + component.getName() + " is null; give a value");
                }
                return value;
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
