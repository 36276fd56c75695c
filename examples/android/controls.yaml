# For ApiDemos, which is in the npm package android-apidemos.
name: Controls keep what they are given
app: io.appium.android.apis
steps:
  - tap: Views
  - tap: Controls
  - tap: 1. Light Theme
    expect: Checkbox 1
  - input: {into: {id: edit}, text: "Zoë 你好"}
  - hideKeyboard
  - set: {target: Checkbox 1, to: "on"}
  - see: {label: Checkbox 1, checked: true}
  - see: {id: edit, value: "Zoë 你好"}
  - back
  - see: 2. Dark Theme
  - notSee: Checkbox 1
