package e2e;

/** A rectangle on the screen. */
record Box(int left, int top, int right, int bottom) {
    int x() { return (left + right) / 2; }
    int y() { return (top + bottom) / 2; }
    int width() { return Math.max(0, right - left); }
    int height() { return Math.max(0, bottom - top); }
    int area() { return width() * height(); }

    boolean holdsCentreOf(Box other) {
        return left <= other.x() && other.x() < right && top <= other.y() && other.y() < bottom;
    }

    boolean isLevelWith(Box other) {
        return top < other.bottom && other.top < bottom;
    }

    boolean stands(String relation, Box anchor) {
        return switch (relation) {
            case "below" -> y() > anchor.bottom;
            case "above" -> y() < anchor.top;
            case "leftOf" -> isLevelWith(anchor) && x() < anchor.left;
            default -> isLevelWith(anchor) && x() > anchor.right;
        };
    }

    /** Mostly the distance down the screen, since a row's parts may stand far apart. */
    int distance(Box other) {
        int down = Math.max(0, Math.max(top - other.bottom, other.top - bottom));
        return 17 * down + Math.max(0, Math.max(left - other.right, other.left - right));
    }
}
