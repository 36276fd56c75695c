package e2e;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The steps of a test. Each waits for what it needs, and acts once. */
final class App {
    private static final int LOOKUP_TRIES = 3, MOST_SWIPES = 30, MOST_ROUNDS = 100;
    private static final String UNSETTLED = "The screen is blank or still loading.";

    static final class StepFailed extends AssertionError {
        private static final long serialVersionUID = 1;

        StepFailed(String message) {
            super(message);
        }
    }

    final Device device;
    private final String test;
    private String title = "start";
    private double timeout = Settings.TIMEOUT;
    /** The screen before the last action, and those since of which no check has seen anything. */
    private Screen before;
    private final List<Screen> since = new ArrayList<>();

    private App(Device device, String test) {
        this.device = device;
        this.test = test;
    }

    /** Runs a test's steps from a launch of its app, and keeps a picture of any failure. */
    static void run(String test, String name, boolean clear, Consumer<App> steps) {
        try (Device device = new Device(name.isEmpty() ? Variables.secret("APP") : Device.setting("APP", name))) {
            App app = new App(device, test);
            try {
                app.launch(clear);
                steps.accept(app);
                app.finish();
            } catch (RuntimeException e) { // a step that fails has taken its own
                app.captureFailure();
                throw e;
            }
        }
    }

    private void finish() {
        step("end");
        settle();
        if (!device.isRunning()) {
            fail("The app is no longer running.");
        }
    }

    void step(String title) {
        step(title, Settings.TIMEOUT);
    }

    void step(String title, double seconds) {
        System.out.println(title);
        this.title = title;
        timeout = seconds;
    }

    // Actions. Where the element may be null, that means the focused field or the screen.

    void launch(boolean clear) {
        device.launch(clear);
        before = null;
        since.clear();
    }

    void tap(Element element) {
        device.tap(aim(element).box, 1, 50);
    }

    void doubleTap(Element element) {
        device.tap(aim(element).box, 2, 50);
    }

    void longPress(Element element) {
        device.tap(aim(element).box, 1, 1000);
    }

    void type(String text, Element element) {
        Node node = aim(element);
        Supplier<String> read = device.type(node, text);
        await(screen -> {
            String held = read.get();
            if (text.isEmpty()) {
                return held.isEmpty() || node == null || node.labels.contains(held);
            }
            boolean dots = (node == null || node.password) && held.matches("•{" + text.codePointCount(0, text.length()) + "}");
            return dots || !held.isEmpty() && Words.letters(held).equals(Words.letters(text));
        }, () -> "The field did not keep the text.", false);
    }

    void turn(boolean on, Element element) {
        Node node = aim(element);
        if (node.has("checked") != on) {
            device.tap(node.box, 1, 50);
            await(screen -> screen.find(element.locators(), false).stream().anyMatch(n -> n.has("checked") == on), () -> element.name() + " did not switch.", false);
        }
    }

    void swipe(String direction, Element element) {
        drag(area(element), direction, 1);
    }

    void scroll(String direction, Element element) {
        drag(area(element), direction, -1);
    }

    void scrollTo(Element element, String direction) {
        reach(element.scrolled(direction), false);
    }

    /** Notes the screen that the next checks compare with. */
    void beforeAction() {
        aim(null);
    }

    void back() {
        device.hideKeyboard();
        aim(null);
        device.back(before.box);
    }

    void press(String key) {
        aim(null);
        device.press(Keys.valueOf(key));
    }

    void hideKeyboard() {
        device.hideKeyboard();
    }

    void open(String url) {
        aim(null);
        device.open(url);
    }

    void screenshot(String name) {
        device.screenshot(test + "-" + name + ".png");
    }

    // Checks

    /** The last action must do what it did when the flow was recorded. */
    void expectChange(String... labels) {
        await(screen -> !screen.content().equals(before.content()), () -> "Nothing changed on the screen.", false);
        for (String label : labels) {
            await(screen -> screen.hasTrace(new Element(label, new By().label(label))), () -> "\"" + label + "\" did not appear.", false);
        }
    }

    void see(Element element) {
        if (!look().shows(element)) {
            device.hideKeyboard();
        }
        // What was there before the last action proves nothing until the app has settled.
        await(screen -> screen.shows(element), () -> element.name() + " is not visible.", before != null && before.shows(element));
        since.clear();
    }

    void notSee(Element element) {
        waitGone(element);
        boolean isSign = element.locators().stream().anyMatch(by -> by.label != null && Words.sayLoading(by.label));
        if (before != null && !before.hasTrace(element) && !isSign && since.stream().anyMatch(screen -> screen.hasTrace(element))) {
            fail(element.name() + " came and went.");
        }
    }

    void waitGone(Element element) {
        device.hideKeyboard();
        await(screen -> !screen.isBlank() && !screen.hasTrace(element), () -> element.name() + " is on the screen, or the screen is blank or loading.", true);
    }

    String read(Element element) {
        settle();
        Node node = reach(element, false);
        if (node.isA("toggle")) {
            return node.has("checked") ? "on" : "off";
        }
        return node.isA("field") || node.labels.isEmpty() ? node.value : node.labels.get(0);
    }

    void check(String a, String test, String b) {
        if (!Variables.compare(a, test, b)) {
            fail(test + " does not hold for \"" + a + "\" and \"" + b + "\".");
        }
    }

    Screen settle() {
        return await(screen -> !screen.isBlank(), () -> UNSETTLED, true);
    }

    // Questions, loops and retries

    boolean shows(Element element) {
        return settle().shows(element);
    }

    boolean lacks(Element element) {
        return !settle().hasTrace(element);
    }

    /** With "" for times, it goes on for as long as the condition holds. */
    void repeat(String times, BooleanSupplier holds, Runnable steps) {
        for (int round = 0; round < (times.isEmpty() ? MOST_ROUNDS : Integer.parseInt(times)); round++) {
            if (!holds.getAsBoolean()) {
                return;
            }
            steps.run();
        }
        if (times.isEmpty() && holds.getAsBoolean()) {
            fail("The condition still holds after " + MOST_ROUNDS + " rounds.");
        }
    }

    void retry(String more, Runnable steps) {
        for (int left = Integer.parseInt(more); left > 0; left--) {
            try {
                steps.run();
                return;
            } catch (StepFailed e) {
                System.out.println("The step failed, and is tried again.");
            }
        }
        steps.run();
    }

    // Looking and waiting

    /** A look may be tried again, since it changes nothing. An action never is. */
    private Screen look() {
        for (int tries = 1; ; tries++) {
            try {
                since.add(new Screen(device.source()));
                return latest();
            } catch (RuntimeException e) {
                if (tries == LOOKUP_TRIES) {
                    throw e;
                }
            }
        }
    }

    private Screen latest() {
        return since.get(since.size() - 1);
    }

    /** Gives the screen on which a test holds. Settled, it must hold for a quiet time with nothing loading. */
    private Screen await(Predicate<Screen> test, Supplier<String> message, boolean settled) {
        double quiet = settled ? Settings.QUIET : 0;
        AtomicLong from = new AtomicLong(Long.MAX_VALUE);
        boolean held = device.await(timeout + quiet, () -> {
            long began = System.currentTimeMillis();
            Screen screen = look();
            from.set(test.test(screen) && !(settled && isLoading(screen)) ? Math.min(from.get(), began) : Long.MAX_VALUE);
            return began - from.get() >= quiet * 1000;
        });
        if (!held) {
            fail(message.get());
        }
        return latest();
    }

    private boolean isLoading(Screen screen) {
        return screen.loadingSigns() > (before == null ? 0 : before.loadingSigns());
    }

    private Screen still() {
        return await(screen -> !screen.isBlank() && !isLoading(screen), () -> UNSETTLED, false);
    }

    /** Waits for one match that is still, and scrolls for it while that shows more. */
    private Node reach(Element element, boolean touch) {
        if (touch) {
            device.hideKeyboard();
            Screen screen = still();
            Node heading = screen.besideKeyboard();
            if (heading != null && !screen.shows(element)) {
                device.tap(heading.box, 1, 50);
                settle();
            }
        }
        Screen last = null;
        for (int swipes = 0; swipes < MOST_SWIPES; swipes++) {
            Screen screen = still();
            if (!screen.shows(element) && element.scroll() == null && last == null) {
                screen = settle();
            }
            if (screen.shows(element) || last != null && last.layout().equals(screen.layout()) && last.content().equals(screen.content())) {
                break;
            }
            last = screen;
            drag(screen.scroller(), element.scroll() == null ? "down" : element.scroll(), -1);
        }
        AtomicReference<List<Node>> found = new AtomicReference<>(latest().find(element.locators(), touch));
        await(screen -> {
            List<Node> now = screen.find(element.locators(), touch), earlier = found.getAndSet(now);
            return now.size() == 1 && earlier.size() == 1 && earlier.get(0).box.equals(now.get(0).box) && (!touch || now.get(0).has("enabled"));
        }, () -> element.name() + " has " + found.get().size() + " visible matches, and needs one that is enabled and still.", false);
        return found.get().get(0);
    }

    private Node aim(Element element) {
        Node node = element == null ? null : reach(element, true);
        before = node == null ? still() : latest();
        since.clear();
        return node;
    }

    private Box area(Element element) {
        Node node = aim(element);
        return node == null ? before.scroller() : node.box;
    }

    private void drag(Box box, String direction, int sign) {
        int dx = sign * box.width() / 4 * (direction.equals("right") ? 1 : direction.equals("left") ? -1 : 0);
        int dy = sign * box.height() / 4 * (direction.equals("down") ? 1 : direction.equals("up") ? -1 : 0);
        device.drag(box.x() - dx, box.y() - dy, box.x() + dx, box.y() + dy);
    }

    private void captureFailure() {
        try {
            screenshot("failure");
        } catch (RuntimeException e) {
            System.out.println("No screenshot could be taken.");
        }
    }

    private void fail(String message) {
        captureFailure();
        throw new StepFailed(Variables.mask(title + ": " + message));
    }
}
