# For the Settings app of an iPhone or simulator that is set to English.
name: Settings shows the system's version
app: com.apple.Preferences
steps:
  - tap: General
  - tap: About
  - see: {contains: iOS Version}
  - back
  - see: About
  - notSee: iOS Version
