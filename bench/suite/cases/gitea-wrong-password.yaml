app: ${GITEA}
steps:
  - tap: Navigation Menu
  - Tap Sign In
  - Type "qa01" into Username or Email Address
  - input: {into: Password, text: Nope-0000-nope}
  - Tap the "Sign In" button
  - see: Username or password is incorrect.
