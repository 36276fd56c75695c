package e2e;

import android.accessibilityservice.AccessibilityServiceInfo;
import android.app.Instrumentation;
import android.app.UiAutomation;
import android.content.Context;
import android.content.Intent;
import android.graphics.Rect;
import android.net.Uri;
import android.view.accessibility.AccessibilityWindowInfo;
import androidx.test.platform.app.InstrumentationRegistry;
import androidx.test.uiautomator.By;
import androidx.test.uiautomator.Condition;
import androidx.test.uiautomator.UiDevice;
import androidx.test.uiautomator.UiObject2;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** The phone, through UI Automator. */
final class Device implements AutoCloseable {
    /** A swipe takes about so long for each of its steps. */
    private static final int STEP_MILLISECONDS = 5;

    private final Instrumentation instrumentation = InstrumentationRegistry.getInstrumentation();
    final UiDevice device = UiDevice.getInstance(instrumentation);
    private final Context context = instrumentation.getTargetContext();
    final String app;

    Device(String app) {
        if (!app.matches("[\\w.]+") || app.endsWith(".apk")) {
            throw new IllegalArgumentException("Install the app, and give its package as APP.");
        }
        this.app = app;
    }

    static String setting(String name, String otherwise) {
        return InstrumentationRegistry.getArguments().getString(name, otherwise);
    }

    String shell(String command) {
        try {
            return device.executeShellCommand(command);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void launch(boolean clear) {
        shell((clear ? "pm clear " : "am force-stop ") + app);
        Intent intent = Objects.requireNonNull(context.getPackageManager().getLaunchIntentForPackage(app), app + " is not installed.");
        context.startActivity(intent.addFlags(Intent.FLAG_ACTIVITY_NEW_TASK));
        if (!await(Settings.TIMEOUT, () -> device.hasObject(By.pkg(app)))) {
            throw new IllegalStateException(app + " did not open.");
        }
    }

    boolean isRunning() {
        return !shell("pidof " + app).trim().isEmpty();
    }

    String source() {
        try (ByteArrayOutputStream out = new ByteArrayOutputStream()) {
            device.dumpWindowHierarchy(out);
            return out.toString("UTF-8");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    boolean await(double seconds, BooleanSupplier holds) {
        Condition<UiDevice, Boolean> condition = unused -> holds.getAsBoolean();
        return Boolean.TRUE.equals(device.wait(condition, (long) (seconds * 1000)));
    }

    void tap(Box box, int times, int milliseconds) {
        for (int i = 0; i < times; i++) {
            device.swipe(box.x(), box.y(), box.x(), box.y(), milliseconds / STEP_MILLISECONDS);
        }
    }

    /** Drags so slowly that a list does not fly on. */
    void drag(int fromX, int fromY, int toX, int toY) {
        device.swipe(fromX, fromY, toX, toY, 600 / STEP_MILLISECONDS);
    }

    /** Replaces the text of a field, or of the focused one. Gives a function that reads it back. */
    Supplier<String> type(Node node, String text) {
        UiObject2 field = node == null ? device.findObject(By.focused(true)) : objectAt(node);
        Objects.requireNonNull(field, "The field is gone.");
        if (node != null) {
            field.click();
        }
        field.setText(text);
        return () -> Objects.toString(field.getText(), "");
    }

    private UiObject2 objectAt(Node node) {
        Rect bounds = new Rect(node.box.left(), node.box.top(), node.box.right(), node.box.bottom());
        return device.findObjects(By.clazz(node.type)).stream().filter(object -> object.getVisibleBounds().equals(bounds)).findFirst().orElse(null);
    }

    void press(Keys key) {
        device.pressKeyCode(key.code);
    }

    void back(Box screen) {
        device.pressBack();
    }

    void hideKeyboard() {
        UiAutomation automation = instrumentation.getUiAutomation();
        AccessibilityServiceInfo service = automation.getServiceInfo();
        service.flags |= AccessibilityServiceInfo.FLAG_RETRIEVE_INTERACTIVE_WINDOWS;
        automation.setServiceInfo(service);
        BooleanSupplier isHidden = () -> automation.getWindows().stream().noneMatch(window -> window.getType() == AccessibilityWindowInfo.TYPE_INPUT_METHOD);
        if (!isHidden.getAsBoolean()) {
            device.pressBack();
            await(Settings.TIMEOUT, isHidden);
        }
    }

    void open(String url) {
        context.startActivity(new Intent(Intent.ACTION_VIEW, Uri.parse(url)).setPackage(app).addFlags(Intent.FLAG_ACTIVITY_NEW_TASK));
    }

    void screenshot(String name) {
        device.takeScreenshot(new File(context.getExternalFilesDir(null), name));
    }

    @Override
    public void close() {
        shell("am force-stop " + app);
    }
}
