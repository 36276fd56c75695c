name: "Relabelled: iOS ActionSheet"
steps:
  - 点击操作反馈
  - tap: Actionsheet
  - 点击iOS ActionSheet按钮
  - see: 这是一个标题，可以为一行或者两行。
  - tap: 取消
  - notSee: 示例菜单
