name: A dialog has other buttons
steps:
  - 点击操作反馈
  - tap: Dialog
  - tap: {id: showIOSDialog2}
  - tap: 知道了
