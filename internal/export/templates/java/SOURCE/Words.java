package e2e;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** How texts compare. */
final class Words {
    static String tidy(String text) {
        return text.replaceAll("[\\s\\p{Z}]+", " ").trim();
    }

    static String fold(String text) {
        return tidy(Normalizer.normalize(text, Normalizer.Form.NFKC)).toLowerCase(Locale.ROOT).replaceAll("[‘’]", "'").replaceAll("[“”]", "\"");
    }

    /** The form in which labels compare: no case, and no spaces but between digits. */
    static String key(String text) {
        return fold(text).replaceAll("(?<!\\d) | (?!\\d)", "");
    }

    /** Whole words count, and in Chinese any part of a text. */
    static boolean within(String text, String words) {
        String wanted = fold(words).replace(" ", "");
        String body = wanted.codePoints().mapToObj(letter -> Pattern.quote(new String(Character.toChars(letter)))).collect(Collectors.joining("\\s*"));
        String start = wanted.matches("[a-z0-9].*") ? "(?<![a-z0-9])" : "";
        String end = wanted.matches(".*[a-z0-9]") ? "(?![a-z0-9])" : "";
        return Pattern.compile(start + body + end).matcher(fold(text)).find();
    }

    static boolean sayLoading(String text) {
        return key(text).matches("(loading|pleasewait|加载中|正在加载)(.*\\.\\.\\.)?");
    }

    /** A field may change the case of a text, or dress a number. */
    static String letters(String text) {
        return text.matches("[\\d\\s()+-]+") ? text.replaceAll("[\\s()-]", "") : key(text);
    }
}
