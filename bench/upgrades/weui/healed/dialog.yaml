name: "Relabelled: iOS Dialog样式一"
steps:
  - 点击操作反馈
  - tap: Dialog
  - 点击iOS Dialog样式一
  - 应该看到“弹窗标题”
  - 点击主操作按钮
  - 不应该看到“弹窗标题”
