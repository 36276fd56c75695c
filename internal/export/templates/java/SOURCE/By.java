package e2e;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Criteria that must all hold on one element. */
final class By implements Cloneable {
    String id, label, contains, matches, kind, within, value;
    Integer index;
    final Map<String, List<By>> relations = new LinkedHashMap<>();
    final Map<String, Boolean> states = new LinkedHashMap<>();

    /** The resource id, or the accessibility identifier. */
    By id(String id) { this.id = id; return this; }
    /** A whole text, line, description or hint, in any case. */
    By label(String label) { this.label = label; return this; }
    By contains(String part) { contains = part; return this; }
    /** A regular expression for a whole label. */
    By matches(String pattern) { matches = pattern; return this; }
    /** One of field, toggle, picker and control. */
    By kind(String kind) { this.kind = kind; return this; }
    /** A label in the same row or card. */
    By within(String label) { within = label; return this; }
    /** From 0 at the top, or from -1 at the bottom. */
    By index(int index) { this.index = index; return this; }
    By value(String value) { this.value = value; return this; }

    By below(By... anchor) { relations.put("below", List.of(anchor)); return this; }
    By above(By... anchor) { relations.put("above", List.of(anchor)); return this; }
    By leftOf(By... anchor) { relations.put("leftOf", List.of(anchor)); return this; }
    By rightOf(By... anchor) { relations.put("rightOf", List.of(anchor)); return this; }

    By enabled(boolean is) { states.put("enabled", is); return this; }
    By checked(boolean is) { states.put("checked", is); return this; }
    By selected(boolean is) { states.put("selected", is); return this; }
    By focused(boolean is) { states.put("focused", is); return this; }

    boolean hasWords() {
        return label != null || contains != null || matches != null;
    }

    boolean isOnlyLabel() {
        return label != null && id == null && contains == null && matches == null && kind == null && within == null
                && value == null && index == null && relations.isEmpty() && states.isEmpty();
    }

    /** The same criteria, for which part of a label will do. */
    By loosened() {
        try {
            return ((By) clone()).label(null).contains(label);
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
