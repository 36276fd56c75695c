app: ${VERDACCIO}
steps:
  - tap: acme-cart
  - tap: Versions
  - see: Version History (2)
  - tap: Uplinks
  - see: acme-cart has no uplinks.
