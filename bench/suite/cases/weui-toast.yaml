app: ${WEUI}
steps:
  - 点击操作反馈
  - tap: Toast
  - 点击成功提示
  - 应该看到“已完成”
