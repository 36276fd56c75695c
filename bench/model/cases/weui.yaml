# WeUI has no server, so the page holds all of its state.
- name: weui-card-number
  case: 打开表单里的 Form，进入输入框状态页，卡号填 6222020200001234，持卡人填“测试员”，点确定后应提示“已完成”。
  steps:
    - 打开:
        - &表单 {tap: 表单}
        - &form {tap: Form}
    - 进入: [{tap: 输入框状态}]
    - 卡号: [{input: {into: 卡号, text: "6222020200001234"}}]
    - 持卡人: [{input: {into: 持卡人, text: 测试员}}]
    - 点确定: [{tap: 确定}]
    - “已完成: [{see: 已完成}]
  stays: [确定]
  states: ["field('#js_input1') === '6222020200001234' && field('#js_input2') === '测试员' && shows('已完成')"]
  break: {on: ^GET /example/$, response: ['\$value\.length < 16', "$$value.length < 17"]}

- name: weui-amount
  case: 在表单的 Form 示例中找到输入框状态页，金额输入 123456789，应该提示“最多支持8位数”。返回后打开单选框页，点确定，预期出现“已完成”。
  steps:
    - 找到: [*表单, *form, {tap: 输入框状态}]
    - 金额: [{input: {into: 金额, text: "123456789"}}]
    - “最多: [{see: 最多支持8位数}]
    - 返回: [back]
    - 打开: [{tap: 单选框}]
    - 点确定: [{tap: 确定}]
    - “已完成: [{see: 已完成}]
  stays: [确定]
  states: ["field('#js_current_input') === '123456789' && shows('最多支持8位数')", "at('#form_radio') && shows('已完成')"]
  break: {on: ^GET /example/$, response: ['\$currentInput\.on\(.input.', "$$currentInput.on('dblclick'"]}

- name: weui-dialog
  case: >-
    到操作反馈的 Dialog 里打开样式一，应弹出“弹窗标题”；点主操作，“弹窗标题”应该消失。
    再返回去 Toast 页试一下失败提示，应该看到“获取链接失败”。
  steps:
    - Dialog:
        - &操作反馈 {tap: 操作反馈}
        - tap: Dialog
    - 样式一: [{tap: 样式一}]
    - “弹窗: [{see: 弹窗标题}]
    - 点主操作: [{tap: 主操作}]
    - 消失: [{notSee: 弹窗标题}]
    - 返回: [back]
    - Toast: [{tap: Toast}]
    - 失败提示: [{tap: 失败提示}]
    - “获取: [{see: 获取链接失败}]
  stays: [失败提示]
  states: [shows('弹窗标题'), at('#dialog') && !shows('弹窗标题'), shows('获取链接失败')]
  break: {on: ^GET /example/$, response: ["\\$\\('#dialogs'\\)\\.on\\('click'", "$$('#dialogs').on('dblclick'"]}

- name: weui-action-sheet
  case: >-
    展开操作反馈，进入 Actionsheet 页把菜单弹出来，里面应该有“负向菜单”。取消掉以后返回，
    去 Toast 页触发成功提示，预期显示“已完成”。
  steps:
    - 展开: [*操作反馈]
    - 进入: [{tap: Actionsheet}]
    - 弹出来: [{tap: {label: ActionSheet, type: button}}]
    - “负向: [{see: 负向菜单}]
    - 取消掉: [{tap: 取消}]
    - 返回: [back]
    - Toast: [{tap: Toast}]
    - 成功提示: [{tap: 成功提示}]
    - “已完成: [{see: 已完成}]
  stays: [成功提示]
  states: [has('.weui-actionsheet_toggle'), at('#actionsheet') && !has('.weui-actionsheet_toggle'), at('#toast') && shows('已完成')]
  break: {on: ^GET /example/$, response: ["\\$toast = \\$\\('#toast'\\)", "$$toast = $$('#warnToast')"]}

- name: weui-switch
  case: >-
    进入表单下的 Form，在文本域页的问题描述里写“无法收到验证码”；然后返回，到开关页把“兼容IE Edge的版本”关掉并确定，
    应该提示“已完成”。
  steps:
    - 进入: [*表单, *form]
    - 文本域: [{tap: 文本域}]
    - 写: [{input: {into: 问题描述, text: 无法收到验证码}}]
    - 返回: [back]
    - 开关页: [{tap: 开关}]
    - 关掉: [{set: {target: 兼容IE Edge的版本, to: off}}]
    - 确定: [{tap: 确定}]
    - “已完成: [{see: 已完成}]
  stays: [确定]
  states: ["field('textarea') === '无法收到验证码'", "has('#switchCP:not(:checked)') && shows('已完成')"]
  break: {on: ^GET /example/$, response: ['id="switchCP"', 'id="switchCP" onclick="return false"']}

- name: weui-checkbox
  case: >-
    The app is in Chinese. Under 表单, open Form and then the 复选框 page. Untick "standard is dealt for u." and
    carry on with 下一步, which should bring up "已完成". Then go back, open 单选框, and expect the heading "单选框样式展示".
  steps:
    - open Form: [*表单, *form]
    - 复选框: [{tap: 复选框}]
    - Untick: [{set: {target: standard is dealt for u., to: off}}]
    - carry on: [{tap: 下一步}]
    - '"已完成': [{see: 已完成}]
    - go back: [back]
    - open 单选框: [{tap: 单选框}]
    - '"单选框样式': [{see: 单选框样式展示}]
  stays: [下一步]
  states: ["has('#s11:not(:checked)') && shows('已完成')", shows('单选框样式展示')]
  break: {on: ^GET /example/$, response: ['\$toast\.fadeIn\(100\);', ""]}
