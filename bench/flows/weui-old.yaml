name: WeUI 1 的表单、弹窗和导航
steps:
  - 点击表单
  - tap: Input
  - 在qq输入框输入“10001”
  - input: {into: 手机号, text: 13800000000}
  - see: {label: qq, value: 10001}
  - 关闭兼容IE Edge的版本开关
  - see: {label: 兼容IE Edge的版本, checked: false}
  - 返回

  - 点击操作反馈
  - tap: Dialog
  - 点击iOS Dialog样式一
  - 应该看到“弹窗标题”
  - 点击主操作按钮
  - 不应该看到“弹窗标题”
  - 返回

  - tap: Actionsheet
  - 点击iOS ActionSheet按钮
  - see: 这是一个标题，可以为一行或者两行。
  - tap: 取消
  - notSee: 示例菜单
  - back

  - tap: Toast
  - 点击成功提示
  - 应该看到“已完成”
  - 返回

  - scrollTo: 层级规范
  - 点击导航相关
  - tap: Navbar
  - tap: 选项二
    effect: any # this version marks the chosen tab by colour alone
  - 不应该看到“导航相关”
