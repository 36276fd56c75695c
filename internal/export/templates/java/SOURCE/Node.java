package e2e;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** One view in the hierarchy, on Android or iOS. */
final class Node {
    private static final String IOS = "XCUIElementType";
    private static final Map<String, Pattern> KINDS = Map.of(
            "field", Pattern.compile("EditText|AutoCompleteTextView|XCUIElementType(TextField|SecureTextField|SearchField|TextView)$"),
            "toggle", Pattern.compile("XCUIElementType(Switch|Toggle|CheckBox|RadioButton)$"),
            "picker", Pattern.compile("Spinner$|XCUIElementTypePicker"),
            "control", Pattern.compile("XCUIElementType(Button|Link|Cell|Tab|MenuItem|Key)$"),
            "list", Pattern.compile("RecyclerView|ListView|ScrollView|XCUIElementType(Table|CollectionView)$"));

    private final org.w3c.dom.Element xml;
    final Node parent;
    /** This node, then its ancestors. */
    final List<Node> lineage = new ArrayList<>();
    final List<String> labels = new ArrayList<>();
    final String type, id, value;
    final Box box;
    final boolean ios, drawn, toast, password;

    Node(org.w3c.dom.Element xml, Node parent) {
        this.xml = xml;
        this.parent = parent;
        lineage.add(this);
        if (parent != null) {
            lineage.addAll(parent.lineage);
        }
        type = xml.hasAttribute("class") ? get("class") : xml.getTagName();
        ios = type.startsWith(IOS);
        id = ios ? get("name") : shortId(get("resource-id"));
        box = ios ? new Box(number("x"), number("y"), number("x") + number("width"), number("y") + number("height")) : bounds();
        drawn = !List.of(get("displayed"), get("visible"), get("visible-to-user")).contains("false") && box.area() > 0;
        toast = type.equals("android.widget.Toast");
        password = get("password").equals("true") || type.endsWith("SecureTextField");

        String text = get(ios ? "value" : "text");
        String hint = get(ios ? "placeholderValue" : "hint");
        value = text.equals(hint) ? "" : text;
        addLabel(!isA("field") && (!ios || type.endsWith("StaticText")) ? text : "");
        addLabel(type.equals(IOS + "Application") ? "" : get(ios ? "label" : "content-desc"));
        addLabel(hint);
    }

    static String shortId(String id) {
        return id.replaceFirst(".*:id/", "");
    }

    private String get(String attribute) {
        return xml.getAttribute(attribute);
    }

    private int number(String attribute) {
        return get(attribute).isEmpty() ? 0 : (int) Double.parseDouble(get(attribute));
    }

    private Box bounds() {
        String[] edges = (get("bounds").isEmpty() ? "[0,0][0,0]" : get("bounds")).split("[\\[\\],]+");
        return new Box(Integer.parseInt(edges[1]), Integer.parseInt(edges[2]), Integer.parseInt(edges[3]), Integer.parseInt(edges[4]));
    }

    private void addLabel(String whole) {
        labels.add(whole);
        labels.addAll(List.of(whole.split("\\R")));
        labels.removeIf(label -> Words.tidy(label).isEmpty());
    }

    boolean isA(String kind) {
        boolean flagged = switch (kind) {
            case "control" -> get("clickable").equals("true") || isA("field") || isA("toggle");
            case "toggle" -> get("checkable").equals("true");
            case "list" -> get("scrollable").equals("true");
            default -> false;
        };
        return flagged || KINDS.get(kind).matcher(type).find();
    }

    /** Gives itself or an ancestor of that kind, or null. */
    Node nearest(String kind) {
        return lineage.stream().filter(node -> node.isA(kind)).findFirst().orElse(null);
    }

    /** What a touch on it would work. */
    Node control() {
        Node control = nearest("control");
        return control == null ? this : control;
    }

    /** Whether it is enabled, checked, selected or focused. */
    boolean has(String state) {
        if (state.equals("enabled")) {
            return !get(state).equals("false") && !control().get(state).equals("false");
        }
        if (ios && state.equals("checked")) {
            return value.equals("1") || !isA("toggle") && has("selected");
        }
        return List.of(this, control()).stream().anyMatch(node -> node.get(state).equals("true") || node.get("traits").toLowerCase(Locale.ROOT).contains(state));
    }

    /** Whether it is an iOS heading that no control holds, which a tap does nothing to. */
    boolean isHeading() {
        boolean inBar = type.endsWith("StaticText") && parent != null && parent.type.endsWith("NavigationBar");
        return (inBar || get("traits").contains("Header")) && nearest("control") == null;
    }

    boolean isLoading() {
        boolean spinner = (type.endsWith("ProgressBar") || type.endsWith("ActivityIndicator")) && List.of("", "0.0", "1").contains(value);
        return drawn && (spinner || labels.stream().anyMatch(Words::sayLoading));
    }

    boolean hasLabel(By by) {
        return (by.label == null || labels.stream().anyMatch(label -> Words.key(label).equals(Words.key(by.label))))
                && (by.contains == null || labels.stream().anyMatch(label -> Words.key(label).contains(Words.key(by.contains))))
                && (by.matches == null || labels.stream().anyMatch(label -> Words.tidy(label).matches("(?iu)" + by.matches)))
                && (!labels.isEmpty() || by.id != null || by.kind != null);
    }

    boolean isInState(By by) {
        return (by.value == null || Words.tidy(value).equals(Words.tidy(by.value)))
                && by.states.entrySet().stream().allMatch(state -> has(state.getKey()) == state.getValue());
    }

    /** Whether these words stand beside a field or toggle, or just above a field. */
    boolean isCaptionOf(Node other) {
        Box it = other.box;
        int gap = it.top() - box.bottom() + 2;
        boolean justAbove = 0 <= gap && gap <= box.height() && box.left() < it.right() && it.left() < box.right();
        return it.top() <= box.y() && box.y() <= it.bottom() || box.top() <= it.y() && it.y() <= box.bottom() || justAbove && !other.isA("toggle");
    }
}
