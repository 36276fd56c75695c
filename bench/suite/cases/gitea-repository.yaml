app: ${GITEA}
steps:
  - tap: Navigation Menu
  - Tap Sign In
  - Type "qa01" into Username or Email Address
  - input: {into: Password, text: "${PASSWORD}"}
  - Tap the "Sign In" button
  - tap: {label: qa01/shop, index: 0}
  - see: The Acme shop
