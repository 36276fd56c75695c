app: ${WEUI}
steps:
  - 点击表单
  - tap: Form
  - 点击表单结构按钮
  - 在微信号输入框输入“qa01”
  - input: {into: 昵称, text: 小明}
  - see: {label: 微信号, value: qa01}
