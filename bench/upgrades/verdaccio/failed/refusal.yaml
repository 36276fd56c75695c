name: "Changed text: a wrong password"
steps:
  - Tap Login
  - Type "qa01" into Username
  - input: {into: Password, text: Nope-0000-nope}
  - Tap the "Login" button
  - see: Unable to sign in
