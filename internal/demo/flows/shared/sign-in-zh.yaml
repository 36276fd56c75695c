name: 切换到中文并登录
steps:
  - tap: 中文
    expect: 用户名
  - 在用户名输入框输入“qa01”
  - 在密码输入框输入“${PASSWORD}”
  - 点击登录按钮
  - 应该看到“欢迎回来”
