name: "Relabelled: 加载中提示"
steps:
  - 点击操作反馈
  - tap: Toast
  - tap: 加载中提示
