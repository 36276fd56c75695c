# Must fail: the word stands in a longer text.
steps:
  - {notSee: error, timeout: 2}
