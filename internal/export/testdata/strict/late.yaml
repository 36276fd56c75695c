# Must fail: the text comes a moment after the tap.
steps:
  - tap: Save
  - {notSee: Failed, timeout: 3}
