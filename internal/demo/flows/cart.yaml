# The cart starts with one tote at $24 and two mugs at $12.
name: The cart's total follows what is added and removed
tags: [smoke]
steps:
  - use: shared/sign-in.yaml
  - tap: Linen shirt
  - set: {target: M, to: on}
  - tap: Increase quantity
  - tap: Add to cart
    expect: Added to cart
  - tap: Cart
  - see: {label: $166.00, rightOf: Total}
  # Every row has a Remove button; "in" says which one.
  - tap: {label: Remove, in: Canvas tote}
  - see: {label: $142.00, rightOf: Total}
  - notSee: Canvas tote
