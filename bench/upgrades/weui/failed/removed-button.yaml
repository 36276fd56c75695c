name: "Removed: Android ActionSheet"
steps:
  - 点击操作反馈
  - tap: Actionsheet
  - tap: Android ActionSheet
  - see: 示例菜单
