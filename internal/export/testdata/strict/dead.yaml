# Must fail: where the button does nothing.
steps:
  - {tap: Next, timeout: 5}
