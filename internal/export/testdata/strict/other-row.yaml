# Must fail: only the next row has the button.
steps:
  - {tap: {label: Remove, in: Apples}, timeout: 2}
