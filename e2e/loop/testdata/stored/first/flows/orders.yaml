steps:
  - tap: Account
  - tap: Orders
  - assert: {screen: Orders}
