package e2e;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;

/** One reading of the screen. Every locator is judged on it alone, so that no two parts of a check come from different moments. */
final class Screen {
    private final List<Node> nodes = new ArrayList<>();
    final Box box;

    Screen(String source) {
        try {
            add(DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(new InputSource(new StringReader(source))).getDocumentElement(), null);
        } catch (ParserConfigurationException | SAXException | IOException e) {
            throw new IllegalStateException("The hierarchy cannot be read.", e);
        }
        box = largest(nodes, null);
    }

    private void add(org.w3c.dom.Element xml, Node parent) {
        if (xml.getTagName().endsWith("StatusBar") || xml.getAttribute("package").equals("com.android.systemui")) {
            return;
        }
        Node node = new Node(xml, parent);
        nodes.add(node);
        for (org.w3c.dom.Node child = xml.getFirstChild(); child != null; child = child.getNextSibling()) {
            if (child instanceof org.w3c.dom.Element element) {
                add(element, node);
            }
        }
    }

    /** What it says, to tell whether it has changed. */
    String content() {
        return keep(nodes, Screen::isDrawn).stream().map(n -> List.of(n.labels, n.value, n.has("checked"), n.has("selected"), n.has("enabled")).toString()).collect(Collectors.joining());
    }

    List<Box> layout() {
        return nodes.stream().map(node -> node.box).collect(Collectors.toList());
    }

    /** Gives where a tap may close an iOS keyboard, or null when none shows. */
    Node besideKeyboard() {
        if (keep(nodes, node -> node.type.equals("XCUIElementTypeKeyboard")).isEmpty()) {
            return null;
        }
        return nodes.stream().filter(node -> node.isHeading() && isVisible(node)).findFirst().orElse(null);
    }

    boolean isBlank() {
        return keep(nodes, node -> node.drawn && !node.labels.isEmpty()).isEmpty();
    }

    int loadingSigns() {
        return keep(nodes, Node::isLoading).size();
    }

    Box scroller() {
        return largest(keep(nodes, node -> node.drawn && node.isA("list")), box);
    }

    boolean shows(Element element) {
        return !find(element.locators(), false).isEmpty();
    }

    /** Gives the visible matches of the first locator that has any. */
    List<Node> find(List<By> locators, boolean touch) {
        return locators.stream().map(by -> select(by, this::isVisible, touch)).filter(found -> !found.isEmpty()).findFirst().orElse(List.of());
    }

    /** Whether anything speaks against an absence: the words within a longer text, or under something else. */
    boolean hasTrace(Element element) {
        for (By by : element.locators()) {
            Predicate<Node> says = node -> node.labels.stream().anyMatch(text -> Words.within(text, by.label)) || node.isA("field") && Words.within(node.value, by.label);
            boolean loosely = by.isOnlyLabel() ? keep(nodes, Screen::isDrawn).stream().anyMatch(says) : by.label != null && !select(by.loosened(), Screen::isDrawn, false).isEmpty();
            if (loosely || !select(by, Screen::isDrawn, false).isEmpty()) {
                return true;
            }
        }
        return false;
    }

    private static boolean isDrawn(Node node) {
        return node.toast || node.drawn;
    }

    private boolean isVisible(Node node) {
        Node scroller = node.parent == null ? null : node.parent.nearest("list");
        boolean inView = node.drawn && box.holdsCentreOf(node.box) && (scroller == null || scroller.box.holdsCentreOf(node.box));
        return node.toast || inView && nodes.subList(nodes.indexOf(node) + 1, nodes.size()).stream().noneMatch(other -> covers(other, node));
    }

    private static boolean covers(Node other, Node node) {
        if (!other.drawn || !other.box.holdsCentreOf(node.box) || other.labels.isEmpty() && !other.isA("control")) {
            return false;
        }
        Node scroller = other.nearest("list"); // a list scrolls under the bars around it
        return !other.lineage.contains(node.control()) && (scroller == null || node.lineage.contains(scroller));
    }

    private List<Node> select(By by, Predicate<Node> counts, boolean touch) {
        List<Node> found = keep(nodes, node -> node.hasLabel(by) && counts.test(node));
        if (by.kind != null) {
            found = keep(ofKind(found, by), counts);
        }
        if (by.id != null) {
            found = keep(found, node -> List.of(node.id, node.control().id).contains(Node.shortId(by.id)));
        }
        List<Node> all = found;
        found = keep(all, node -> all.stream().noneMatch(other -> other != node && other.lineage.contains(node)));
        if (touch) {
            found = preferControls(found);
        }
        if (by.within != null) {
            Set<Node> inRows = new LinkedHashSet<>();
            for (Node anchor : find(List.of(new By().label(by.within)), false)) {
                inRows.addAll(inRow(found, anchor));
            }
            found = new ArrayList<>(inRows);
        }
        return keep(atIndex(related(found, by), by.index), node -> node.isInState(by));
    }

    /** A control beats plain text, and counts once. */
    private static List<Node> preferControls(List<Node> found) {
        Map<Node, Node> byControl = new LinkedHashMap<>();
        keep(found, node -> node.nearest("control") != null).forEach(node -> byControl.put(node.control(), node));
        return byControl.isEmpty() ? found : new ArrayList<>(byControl.values());
    }

    /** Goes from words to their field or toggle: the one that holds them, or else the one that they stand beside. */
    private Collection<Node> ofKind(List<Node> found, By by) {
        if (!by.hasWords()) {
            return keep(found, node -> node.isA(by.kind));
        }
        Set<Node> own = new LinkedHashSet<>();
        keep(found, node -> node.nearest(by.kind) != null).forEach(node -> own.add(node.nearest(by.kind)));
        if (own.isEmpty() && !by.kind.equals("control")) {
            found.forEach(caption -> own.addAll(nearest(keep(nodes, node -> node.drawn && node.isA(by.kind) && caption.isCaptionOf(node)), caption.box)));
        }
        return own;
    }

    /** Climbs from the anchor until it holds a match, and never into another row. */
    private List<Node> inRow(List<Node> found, Node anchor) {
        Node previous = anchor;
        for (Node holder : anchor.lineage) {
            Node branch = previous;
            List<Node> inside = keep(found, node -> node.lineage.contains(holder));
            if (!inside.isEmpty()) {
                return keep(inside, node -> !isInOtherRow(node, holder, branch));
            }
            previous = holder;
        }
        return List.of();
    }

    private boolean isInOtherRow(Node node, Node holder, Node branch) {
        Node own = node.lineage.stream().filter(ancestor -> ancestor.parent == holder).findFirst().orElse(branch);
        if (own == branch || holder == branch) {
            return false;
        }
        Predicate<Node> namesIt = n -> n != node && !n.labels.isEmpty() && n.lineage.contains(own) && (n.nearest("control") == null || own.lineage.contains(n.control()));
        return holder.isA("list") || nodes.stream().anyMatch(namesIt) && (own.box.width() == branch.box.width() || !own.box.isLevelWith(branch.box));
    }

    private List<Node> related(List<Node> found, By by) {
        for (Map.Entry<String, List<By>> relation : by.relations.entrySet()) {
            Set<Node> related = new LinkedHashSet<>();
            for (Node anchor : find(relation.getValue(), false)) {
                List<Node> placed = keep(found, node -> node.box.stands(relation.getKey(), anchor.box));
                related.addAll(by.index == null ? nearest(placed, anchor.box) : placed);
            }
            found = new ArrayList<>(related);
        }
        return found;
    }

    private static List<Node> atIndex(List<Node> found, Integer index) {
        if (index == null) {
            return found;
        }
        found.sort(Comparator.<Node>comparingInt(node -> node.box.top()).thenComparingInt(node -> node.box.left()));
        int at = index < 0 ? index + found.size() : index;
        return 0 <= at && at < found.size() ? List.of(found.get(at)) : List.of();
    }

    private static List<Node> nearest(List<Node> found, Box anchor) {
        int least = found.stream().mapToInt(node -> node.box.distance(anchor)).min().orElse(0);
        return keep(found, node -> node.box.distance(anchor) == least);
    }

    private static Box largest(List<Node> found, Box otherwise) {
        return found.stream().map(node -> node.box).max(Comparator.comparingInt(Box::area)).orElse(otherwise);
    }

    private static List<Node> keep(Collection<Node> found, Predicate<Node> test) {
        return found.stream().filter(test).collect(Collectors.toList());
    }
}
