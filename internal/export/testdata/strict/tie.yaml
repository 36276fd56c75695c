# Must fail: there are two.
steps:
  - {tap: Twin, timeout: 2}
