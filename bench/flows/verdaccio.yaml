name: Sign in to Verdaccio and browse a package
steps:
  - see: A shopping cart
  - Tap Login
  - Type "qa01" into Username
  - input: {into: Password, text: Nope-0000-nope}
  - Tap the "Login" button
  - Check that "Invalid username or password" is shown
  - input: {into: Password, text: "${PASSWORD}"}
  - Tap the "Login" button
  - notSee: Login

  - tap: acme-cart
  - see: About acme-cart
  - Tap Dependencies
  - see: Dependencies (1)
  - tap: "acme-money: ^2.0.0"
  - Check that "Prices and rounding" is shown
  - Go back
  - see: A shopping cart
  - tap: Versions
  - see: {label: 1.0.0, below: Version History (2)}
  - tap: Uplinks
  - see: acme-cart has no uplinks.
  - back

  - Scroll to acme-zones
  - tap: acme-zones
  - see: About acme-zones

  - tap: {id: logInDialogIcon}
  - see: Hi qa01
  - Tap Logout
  - Check that "Login" is shown
