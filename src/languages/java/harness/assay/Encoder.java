package assay;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.stream.BaseStream;

/** Writes results as JSON. Each is a snapshot, so that a later call cannot change an earlier result. */
final class Encoder {
    private static final int MOST_DEPTH = 200;

    /** The listings of the nodes that results refer to. */
    final List<String> nodes = new ArrayList<>();

    private final List<Object> fieldNames;
    private final Map<Object, Integer> given;
    private final Map<Class<?>, List<Field>> fieldsByClass = new HashMap<>();
    private final Deque<Object> unlisted = new ArrayDeque<>();
    private Map<Object, Integer> indexes;

    Encoder(List<Object> fieldNames, Map<Object, Integer> given) {
        this.fieldNames = fieldNames;
        this.given = given;
    }

    String encode(Object value) throws ReflectiveOperationException {
        indexes = new IdentityHashMap<>(4);
        StringBuilder json = new StringBuilder();
        write(value, json, 0);
        while (!unlisted.isEmpty()) list(unlisted.pop());
        return json.toString();
    }

    private void write(Object value, StringBuilder out, int depth) throws ReflectiveOperationException {
        if (depth > MOST_DEPTH) throw new IllegalStateException("The result contains itself, or is nested too deeply.");
        if ((value instanceof Double || value instanceof Float) && !Double.isFinite(((Number) value).doubleValue())) {
            out.append("{\"$float\":\"").append(value).append("\"}");
        } else if (value == null || value instanceof Number || value instanceof Boolean) {
            out.append(value);
        } else if (value instanceof CharSequence || value instanceof Character) {
            Json.quote(value.toString(), out);
        } else if (value instanceof Optional) {
            write(((Optional<?>) value).orElse(null), out, depth);
        } else if (value instanceof Map) {
            writeAll("{\"$map\":[", ((Map<?, ?>) value).entrySet(), "]}", out, depth);
        } else if (value instanceof Set) {
            writeAll("{\"$set\":[", (Set<?>) value, "]}", out, depth);
        } else if (value instanceof Map.Entry) {
            Map.Entry<?, ?> entry = (Map.Entry<?, ?>) value;
            writeAll("[", Arrays.asList(entry.getKey(), entry.getValue()), "]", out, depth);
        } else if (value instanceof byte[]) {
            List<Object> bytes = new ArrayList<>();
            for (byte item : (byte[]) value) bytes.add(item & 0xff);
            writeAll("{\"$bytes\":[", bytes, "]}", out, depth);
        } else if (value instanceof Iterable || value.getClass().isArray()) {
            writeAll("[", value instanceof Iterable ? (Iterable<?>) value : elementsOf(value), "]", out, depth);
        } else if (isNode(value)) {
            out.append("{\"$node\":").append(indexOf(value)).append('}');
        } else {
            writeRich(value, out, depth);
        }
    }

    /** Apart from the rest, so that a program with only LeetCode's values loads none of these classes. */
    private void writeRich(Object value, StringBuilder out, int depth) throws ReflectiveOperationException {
        List<Field> fields = Records.shownFieldsOf(value.getClass());
        Object unwrapped = Kotlin.unwrapped(value);
        if (unwrapped != value) {
            write(unwrapped, out, depth);
        } else if (value instanceof Enum) {
            Json.quote(((Enum<?>) value).name(), out.append("{\"$enum\":"));
            Json.quote(((Enum<?>) value).getDeclaringClass().getSimpleName(), out.append(",\"class\":")).append('}');
        } else if (value instanceof java.time.Duration) {
            out.append("{\"$duration\":").append(((java.time.Duration) value).toMillis()).append('}');
        } else if (Dates.format(value) != null) {
            Json.quote(Dates.format(value), out.append("{\"$date\":")).append('}');
        } else if (value instanceof Future) {
            write(Future.class.getMethod("get").invoke(value), out, depth + 1);
        } else if (value instanceof BaseStream || value instanceof Iterator) {
            List<Object> items = new ArrayList<>();
            (value instanceof Iterator ? (Iterator<?>) value : ((BaseStream<?, ?>) value).iterator()).forEachRemaining(items::add);
            write(items, out, depth);
        } else if (value instanceof OptionalInt || value instanceof OptionalLong || value instanceof OptionalDouble) {
            boolean isEmpty = (Boolean) value.getClass().getMethod("isEmpty").invoke(value);
            write(isEmpty ? null : value.getClass().getMethod("orElseThrow").invoke(value), out, depth);
        } else if (fields.isEmpty()) {
            Json.quote(value.getClass().getName(), out.append("{\"$opaque\":")).append('}');
        } else {
            List<Object> pairs = new ArrayList<>();
            for (Field field : fields) pairs.add(Arrays.asList(field.getName(), field.get(value)));
            writeAll("{\"$record\":[", pairs, "]}", out, depth);
        }
    }

    private boolean isNode(Object value) {
        List<Field> fields = fieldsOf(value.getClass());
        for (Field field : fields) if (field.getName().equals("val")) return fields.size() > 1;
        return false;
    }

    private void writeAll(String open, Iterable<?> items, String close, StringBuilder out, int depth) throws ReflectiveOperationException {
        String separator = "";
        out.append(open);
        for (Object item : items) {
            write(item, out.append(separator), depth + 1);
            separator = ",";
        }
        out.append(close);
    }

    private static List<Object> elementsOf(Object array) {
        List<Object> elements = new ArrayList<>();
        for (int i = 0, length = Array.getLength(array); i < length; i++) elements.add(Array.get(array, i));
        return elements;
    }

    private int indexOf(Object node) {
        if (!indexes.containsKey(node)) {
            indexes.put(node, nodes.size());
            nodes.add(null);
            unlisted.push(node);
        }
        return indexes.get(node);
    }

    private void list(Object node) throws ReflectiveOperationException {
        StringBuilder out = new StringBuilder();
        for (Field field : fieldsOf(node.getClass())) {
            write(field.get(node), out.append(out.length() == 0 ? "{\"" : ",\"").append(field.getName()).append("\":"), 0);
        }
        if (given.containsKey(node)) out.append(",\"$was\":").append(given.get(node));
        nodes.set(indexes.get(node), out.append('}').toString());
    }

    private List<Field> fieldsOf(Class<?> type) {
        List<Field> fields = fieldsByClass.get(type);
        if (fields != null) return fields;
        fields = new ArrayList<>();
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                if (fieldNames.contains(field.getName()) && field.trySetAccessible()) fields.add(field);
            }
        }
        fieldsByClass.put(type, fields);
        return fields;
    }
}
