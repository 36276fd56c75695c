# Must fail: the screen says "Not paid".
steps:
  - {see: Paid, timeout: 2}
