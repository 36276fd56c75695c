name: "Relabelled: a dependency"
steps:
  - tap: acme-cart
  - Tap Dependencies
  - tap: acme-money@^2.0.0
  - see: Prices and rounding
