# Must fail: a button lies over the text.
steps:
  - {see: Beneath, timeout: 2}
