app: ${VERDACCIO}
steps:
  - tap: acme-cart
  - Tap Dependencies
  - see: Dependencies (1)
  - tap: "acme-money: ^2.0.0"
  - see: Prices and rounding
