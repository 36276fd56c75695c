name: WeUI 的表单、弹窗和导航
steps:
  - 点击表单
  - tap: Form
  - 点击表单结构按钮
  - 在微信号输入框输入“qa01”
  - input: {into: 昵称, text: 小明}
  - see: {label: 微信号, value: qa01}
  - 返回
  - tap: 开关
  - 关闭兼容IE Edge的版本开关
  - see: {label: 兼容IE Edge的版本, checked: false}
  - 返回
  - 返回

  - 点击操作反馈
  - tap: Dialog
  - 点击样式一
  - 应该看到“弹窗标题”
  - 点击主操作按钮
  - 不应该看到“弹窗标题”
  - 返回

  - tap: Actionsheet
  - 点击ActionSheet按钮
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
  - see: {label: 选项二, selected: true}
