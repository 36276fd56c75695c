name: "Changed text: Version history"
steps:
  - tap: acme-cart
  - tap: Versions
  - see: Version history
