package e2e;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/** A test's own values, and behind them the environment. */
final class Variables {
    private static final String PLAIN_NUMBER = "-?(0|[1-9]\\d*)(\\.\\d+)?";
    private static final String AMOUNT = "-?[$¥£]?(\\d+|[1-9]\\d{0,2}(,\\d{3})+)(\\.\\d+)?";

    private final Map<String, String> values;
    private final Variables caller;

    private Variables(Map<String, String> values, Variables caller) {
        this.values = new HashMap<>(values);
        this.caller = caller;
    }

    static Variables atStart() {
        return new Variables(Map.of("unique", "u" + UUID.randomUUID().toString().substring(0, 7), "today", LocalDate.now().toString()), null);
    }

    String get(String name) {
        return values.containsKey(name) ? values.get(name) : secret(name);
    }

    static String secret(String name) {
        String value = Device.setting(name, null);
        if (value == null) {
            throw new IllegalStateException("Set " + name + " in the environment.");
        }
        return value;
    }

    Variables plus(String name, String value) {
        Variables inner = new Variables(values, this);
        inner.values.put(name, value);
        return inner;
    }

    /** Sets a variable for the rest of the test. */
    void keep(String name, String value) {
        values.put(name, value);
        if (caller != null) {
            caller.keep(name, value);
        }
    }

    static String mask(String text) {
        for (String name : Settings.SECRETS) {
            String value = Device.setting(name, "");
            text = value.isEmpty() ? text : text.replace(value, "***");
        }
        return text;
    }

    static boolean compare(String first, String test, String second) {
        String a = Words.tidy(first), b = Words.tidy(second);
        if (test.equals("includes") && b.isEmpty()) {
            throw new IllegalArgumentException("The text to look for is empty.");
        }
        boolean same = a.matches(PLAIN_NUMBER) && b.matches(PLAIN_NUMBER) ? order(a, b) == 0 : a.equals(b);
        return switch (test) {
            case "equal" -> same;
            case "notEqual" -> !same;
            case "includes" -> a.contains(b);
            case "greaterThan" -> order(a, b) > 0;
            case "lessThan" -> order(a, b) < 0;
            case "atLeast" -> order(a, b) >= 0;
            case "atMost" -> order(a, b) <= 0;
            default -> throw new IllegalArgumentException(test + " is no comparison.");
        };
    }

    private static int order(String a, String b) {
        return amount(a).compareTo(amount(b));
    }

    /** Reads a number such as -3.5 or $1,250.00. Without a currency, 1,250 could be two numbers. */
    private static BigDecimal amount(String text) {
        if (!text.matches(AMOUNT) || text.matches("-?\\d+,\\d{3}")) {
            throw new IllegalArgumentException(mask("\"" + text + "\" is not plainly a number."));
        }
        return new BigDecimal(text.replaceAll("[$¥£,]", ""));
    }
}
