package assay;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import javafx.util.Pair;

/** Turns the judge's values into those of the types that a method declares. */
final class Decoder {
    /** Each node that was built, with its index in the request. */
    final Map<Object, Integer> given = new IdentityHashMap<>();

    private final List<Object> listed;
    private final Object[] nodes;
    private final Deque<Integer> unfilled = new ArrayDeque<>();
    private final ClassLoader loader;

    Decoder(List<Object> listed, ClassLoader loader) {
        this.listed = listed;
        this.nodes = new Object[listed.size()];
        this.loader = loader;
    }

    Object decode(Object wire, Type type) {
        try {
            Object value = convert(wire, type);
            while (!unfilled.isEmpty()) fill(unfilled.pop());
            Class<?> raw = rawOf(type);
            if (raw.isPrimitive() ? Records.zeroOf(raw).getClass().isInstance(value) : value == null || raw.isInstance(value)) return value;
        } catch (ReflectiveOperationException | RuntimeException error) {
            // Reported below, like any other value that does not fit.
        }
        throw new Refusal("undrivable", "Assay cannot pass the input as " + type.getTypeName() + ".");
    }

    private Object convert(Object wire, Type type) throws ReflectiveOperationException {
        Class<?> raw = rawOf(type);
        if (raw == Optional.class) return Optional.ofNullable(convert(wire, argumentOf(type, 0)));
        if (wire instanceof Number) return number((Number) wire, raw);
        if (wire instanceof List) return sequence(Json.list(wire), type);
        if (wire instanceof String && (raw == char.class || raw == Character.class)) return ((String) wire).charAt(0);
        if (wire instanceof String && raw == char[].class) return ((String) wire).toCharArray();
        if (!(wire instanceof Map)) return wire;

        Map<String, Object> tagged = Json.object(wire);
        if (tagged.containsKey("$node")) return node(((Number) tagged.get("$node")).intValue(), raw);
        if (tagged.containsKey("$float")) return number(Double.valueOf((String) tagged.get("$float")), raw);
        if (tagged.containsKey("$bigint")) return number(new BigInteger((String) tagged.get("$bigint")), raw);
        if (tagged.containsKey("$record")) return record(Json.list(tagged.get("$record")), raw);
        if (tagged.containsKey("$enum")) return member((String) tagged.get("$enum"), raw);
        if (tagged.containsKey("$date")) return Dates.parse((String) tagged.get("$date"), raw);
        if (tagged.containsKey("$duration")) return java.time.Duration.ofMillis(((Number) tagged.get("$duration")).longValue());
        if (tagged.containsKey("$bytes")) return convert(tagged.get("$bytes"), type);
        if (tagged.containsKey("$callback")) return Callbacks.make(tagged, type, this);
        if (tagged.containsKey("$map")) return map(Json.list(tagged.get("$map")), type);
        return convert(tagged.getOrDefault("$set", tagged.get("$tuple")), type);
    }

    private static Object number(Number value, Class<?> raw) {
        if (raw == int.class || raw == Integer.class) return value.intValue();
        if (raw == long.class || raw == Long.class) return value.longValue();
        if (raw == double.class || raw == Double.class) return value.doubleValue();
        if (raw == float.class || raw == Float.class) return value.floatValue();
        if (raw == short.class || raw == Short.class) return value.shortValue();
        if (raw == byte.class || raw == Byte.class) return value.byteValue();
        if (raw == BigDecimal.class) return new BigDecimal(value.toString());
        if (raw == BigInteger.class) return new BigInteger(value.toString());
        if (value instanceof Long && value.longValue() == value.intValue()) return value.intValue();
        return value;
    }

    private Object sequence(List<Object> items, Type type) throws ReflectiveOperationException {
        Class<?> raw = rawOf(type);
        if (raw.isArray()) {
            Type element = type instanceof GenericArrayType ? ((GenericArrayType) type).getGenericComponentType() : raw.getComponentType();
            Object array = Array.newInstance(raw.getComponentType(), items.size());
            for (int i = 0; i < items.size(); i++) Array.set(array, i, convert(items.get(i), element));
            return array;
        }
        if (raw == Pair.class || raw == Map.Entry.class) {
            return new Pair<>(convert(items.get(0), argumentOf(type, 0)), convert(items.get(1), argumentOf(type, 1)));
        }
        if (Kotlin.isTuple(raw)) {
            Object[] parts = new Object[items.size()];
            for (int i = 0; i < parts.length; i++) parts[i] = convert(items.get(i), argumentOf(type, i));
            return raw.getConstructors()[0].newInstance(parts);
        }
        Collection<Object> collection = raw.isAssignableFrom(ArrayList.class) ? new ArrayList<>()
                : raw.isAssignableFrom(LinkedList.class) ? new LinkedList<>()
                : raw.isAssignableFrom(LinkedHashSet.class) ? new LinkedHashSet<>()
                : new TreeSet<>();
        Type element = argumentOf(type, 0);
        for (Object item : items) collection.add(convert(item, element));
        return collection;
    }

    private Object map(List<Object> pairs, Type type) throws ReflectiveOperationException {
        Map<Object, Object> map = rawOf(type).isAssignableFrom(LinkedHashMap.class) ? new LinkedHashMap<>() : new TreeMap<>();
        for (Object pair : pairs) {
            map.put(convert(Json.list(pair).get(0), argumentOf(type, 0)), convert(Json.list(pair).get(1), argumentOf(type, 1)));
        }
        return map;
    }

    private Object record(List<Object> pairs, Class<?> raw) throws ReflectiveOperationException {
        Map<Field, Object> values = new LinkedHashMap<>();
        for (Field field : Records.fieldsOf(raw)) {
            if (field.getType() == Optional.class) values.put(field, Optional.empty());
            for (Object pair : pairs) {
                if (Json.list(pair).get(0).equals(field.getName())) values.put(field, convert(Json.list(pair).get(1), field.getGenericType()));
            }
        }
        return Records.make(raw, values);
    }

    private static Object member(String name, Class<?> raw) throws NoSuchFieldException {
        for (Object constant : raw.getEnumConstants()) if (((Enum<?>) constant).name().equals(name)) return constant;
        throw new NoSuchFieldException(name);
    }

    private Object node(int index, Class<?> raw) throws ReflectiveOperationException {
        if (nodes[index] == null) {
            nodes[index] = blank(raw == Object.class ? loader.loadClass((String) Json.object(listed.get(index)).get("$class")) : raw);
            given.put(nodes[index], index);
            unfilled.push(index);
        }
        return nodes[index];
    }

    /** The class may be the solution's own, with any constructor. */
    private static Object blank(Class<?> type) throws ReflectiveOperationException {
        Constructor<?> constructor = type.getDeclaredConstructors()[0];
        Class<?>[] params = constructor.getParameterTypes();
        Object[] zeros = new Object[params.length];
        for (int i = 0; i < zeros.length; i++) zeros[i] = Records.zeroOf(params[i]);
        constructor.setAccessible(true);
        return constructor.newInstance(zeros);
    }

    private void fill(int index) throws ReflectiveOperationException {
        for (Map.Entry<String, Object> entry : Json.object(listed.get(index)).entrySet()) {
            if (entry.getKey().equals("$class")) continue;
            Field field = nodes[index].getClass().getDeclaredField(entry.getKey());
            field.setAccessible(true);
            field.set(nodes[index], convert(entry.getValue(), field.getGenericType()));
        }
    }

    static Class<?> rawOf(Type type) {
        if (type instanceof Class) return (Class<?>) type;
        if (type instanceof ParameterizedType) return rawOf(((ParameterizedType) type).getRawType());
        if (type instanceof WildcardType) return rawOf(((WildcardType) type).getUpperBounds()[0]);
        if (type instanceof TypeVariable) return rawOf(((TypeVariable<?>) type).getBounds()[0]);
        if (!(type instanceof GenericArrayType)) return Object.class;
        return Array.newInstance(rawOf(((GenericArrayType) type).getGenericComponentType()), 0).getClass();
    }

    private static Type argumentOf(Type type, int index) {
        return type instanceof ParameterizedType ? ((ParameterizedType) type).getActualTypeArguments()[index] : Object.class;
    }
}
