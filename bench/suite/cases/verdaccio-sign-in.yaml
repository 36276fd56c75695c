app: ${VERDACCIO}
steps:
  - Tap Login
  - Type "qa01" into Username
  - input: {into: Password, text: "${PASSWORD}"}
  - Tap the "Login" button
  - notSee: Login
