name: 取消货到付款的订单，余额不变
steps:
  - use: shared/sign-in-zh.yaml
  - 点击我的
  - read: {from: {contains: ¥, below: 余额}, as: BEFORE}
  - tap: 订单
  - tap: 订单 1002
  - see: {label: ¥72.00, rightOf: 合计}
  - tap: 取消订单
  - tap: 确认取消
    expect: 已取消
  - 返回
  - 点击我的
  - read: {from: {contains: ¥, below: 余额}, as: AFTER}
  - assert: {equal: ["${BEFORE}", "${AFTER}"]}
