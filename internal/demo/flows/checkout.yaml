name: An order needs an address, and express delivery is charged
tags: [smoke]
steps:
  - use: shared/sign-in.yaml
  - tap: Cart
  - tap: Checkout
  - tap: Pay now
    expect: Enter the street address
  - tap: Use home address
  - see: {label: Street address, value: 1 Sample Street}
  - set: {target: Express delivery, to: on}
  - input: {into: Delivery note, text: Leave it at the door}
  - tap: Pay now
    expect: Order placed
  - see: {label: $60.00, rightOf: Paid}
  - tap: View order
  - see: Leave it at the door
