package e2e;

import java.util.List;

/** Something on a page. The first locator that finds anything decides. */
record Element(String name, List<By> locators, String scroll) {
    Element(String name, By... locators) {
        this(name, List.of(locators), null);
    }

    /** The same element, known to lie that way off the screen. */
    Element scrolled(String direction) {
        return new Element(name, locators, direction);
    }
}
