package e2e;

import io.appium.java_client.AppiumBy;
import io.appium.java_client.AppiumDriver;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.openqa.selenium.MutableCapabilities;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.TimeoutException;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Pause;
import org.openqa.selenium.interactions.PointerInput;
import org.openqa.selenium.interactions.Sequence;
import org.openqa.selenium.json.Json;
import org.openqa.selenium.support.ui.WebDriverWait;

/** The phone, through Appium. */
final class Device implements AutoCloseable {
    private static final boolean ANDROID = Settings.PLATFORM.equals("android");
    private static final int NOT_RUNNING = 1;

    private final PointerInput finger = new PointerInput(PointerInput.Kind.TOUCH, "finger");
    final AppiumDriver driver;
    final String app;

    Device(String name) {
        MutableCapabilities capabilities = new MutableCapabilities(Map.of("platformName", Settings.PLATFORM, "appium:automationName", ANDROID ? "UiAutomator2" : "XCUITest"));
        boolean isFile = name.matches(".*\\.(apk|ipa)") || name.endsWith(".app") && Files.exists(Path.of(name));
        if (isFile) {
            capabilities.setCapability("appium:app", Path.of(name).toAbsolutePath().toString());
        }
        Map<String, Object> more = new Json().toType(setting("APPIUM_CAPABILITIES", "{}"), Json.MAP_TYPE);
        more.forEach(capabilities::setCapability);
        try {
            driver = new AppiumDriver(URI.create(setting("APPIUM_URL", "http://127.0.0.1:4723")).toURL(), capabilities);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        app = isFile ? (String) driver.getCapabilities().getCapability(ANDROID ? "appium:appPackage" : "appium:bundleId") : name;
    }

    static String setting(String name, String otherwise) {
        return System.getenv().getOrDefault(name, otherwise);
    }

    private Object onApp(String command) {
        return driver.executeScript("mobile: " + command, Map.of(ANDROID ? "appId" : "bundleId", app));
    }

    void launch(boolean clear) {
        onApp("terminateApp");
        if (clear) {
            onApp("clearApp");
        }
        onApp("activateApp");
    }

    boolean isRunning() {
        return ((Number) onApp("queryAppState")).intValue() > NOT_RUNNING;
    }

    String source() {
        return driver.getPageSource();
    }

    boolean await(double seconds, BooleanSupplier holds) {
        try {
            return new WebDriverWait(driver, Duration.ofMillis((long) (seconds * 1000)), Duration.ofMillis(100)).until(unused -> holds.getAsBoolean());
        } catch (TimeoutException e) {
            return false;
        }
    }

    void tap(Box box, int times, int milliseconds) {
        Sequence touches = new Sequence(finger, 0);
        for (int i = 0; i < times; i++) {
            lift(land(touches, box.x(), box.y()), milliseconds);
        }
        driver.perform(List.of(touches));
    }

    /** Drags so slowly that a list does not fly on. */
    void drag(int fromX, int fromY, int toX, int toY) {
        Sequence touch = land(new Sequence(finger, 0), fromX, fromY);
        touch.addAction(finger.createPointerMove(Duration.ofMillis(400), PointerInput.Origin.viewport(), toX, toY));
        driver.perform(List.of(lift(touch, 200)));
    }

    private Sequence land(Sequence touch, int x, int y) {
        return touch.addAction(finger.createPointerMove(Duration.ZERO, PointerInput.Origin.viewport(), x, y)).addAction(finger.createPointerDown(0));
    }

    private Sequence lift(Sequence touch, int afterMilliseconds) {
        return touch.addAction(new Pause(finger, Duration.ofMillis(afterMilliseconds))).addAction(finger.createPointerUp(0));
    }

    /** Replaces the text of a field, or of the focused one. Gives a function that reads it back. */
    Supplier<String> type(Node node, String text) {
        WebElement field = node == null ? driver.switchTo().activeElement() : driver.findElement(AppiumBy.xpath(xpath(node)));
        if (node != null) {
            field.click();
        }
        field.clear();
        try {
            if (!text.isEmpty()) {
                field.sendKeys(text);
            }
        } catch (WebDriverException e) { // its message would repeat the text
            throw new IllegalStateException("The text could not be typed: " + e.getClass().getSimpleName());
        }
        return field::getText;
    }

    /** Finds this very node, by its place. No text of the app's enters it. */
    private static String xpath(Node node) {
        Box box = node.box;
        String place = node.ios
                ? "@x=" + box.left() + " and @y=" + box.top() + " and @width=" + box.width() + " and @type"
                : "@bounds='[" + box.left() + "," + box.top() + "][" + box.right() + "," + box.bottom() + "]' and @class";
        return "//*[" + place + "='" + node.type + "']";
    }

    void press(Keys key) {
        if (ANDROID) {
            driver.executeScript("mobile: pressKey", Map.of("keycode", key.code));
        } else if (key == Keys.Enter) {
            driver.switchTo().activeElement().sendKeys("\n");
        } else {
            throw new IllegalArgumentException("Only Enter can be pressed on iOS.");
        }
    }

    void back(Box screen) {
        if (ANDROID) {
            driver.navigate().back();
        } else {
            drag(screen.left() + 1, screen.y(), screen.right() * 4 / 5, screen.y());
        }
    }

    void hideKeyboard() {
        BooleanSupplier isHidden = () -> !Boolean.TRUE.equals(driver.executeScript("mobile: isKeyboardShown"));
        if (isHidden.getAsBoolean()) {
            return;
        }
        if (ANDROID) { // Appium's own command presses Escape too, which may reach the app
            press(Keys.Back);
            if (!await(Settings.TIMEOUT, isHidden)) {
                throw new IllegalStateException("The keyboard did not close.");
            }
            return;
        }
        try {
            driver.executeScript("mobile: hideKeyboard");
        } catch (WebDriverException e) { // many cannot be hidden, and the source says what they cover
            System.out.println("The keyboard stays.");
        }
    }

    void open(String url) {
        driver.executeScript("mobile: deepLink", Map.of("url", url, ANDROID ? "package" : "bundleId", app));
    }

    void screenshot(String name) {
        try {
            Files.write(Files.createDirectories(Path.of("screenshots")).resolve(name), driver.getScreenshotAs(OutputType.BYTES));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        driver.quit();
    }
}
