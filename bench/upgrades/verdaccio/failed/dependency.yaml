name: "Changed text: a dependency"
steps:
  - tap: acme-cart
  - Tap Dependencies
  - see: acme-money@^2.0.0
