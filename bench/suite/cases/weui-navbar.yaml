app: ${WEUI}
steps:
  - 点击导航相关
  - tap: Navbar
  - tap: 选项二
  - see: {label: 选项二, selected: true}
