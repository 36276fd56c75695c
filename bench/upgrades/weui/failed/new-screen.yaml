name: A new screen before the form
steps:
  - 点击表单
  - tap: Input
  - input: {into: 手机号, text: 13800000000}
