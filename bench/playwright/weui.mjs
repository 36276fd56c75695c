// @ts-check
// The steps of flows/weui.yaml.
import assert from 'node:assert/strict';
import { onPhone } from './phone.mjs';

await onPhone(async ({ page, text, role, see, notSee }) => {
  await text('表单').tap();
  await text('Form').tap();
  await role('button', '表单结构').tap();
  await role('textbox', '微信号').fill('qa01');
  await role('textbox', '昵称').fill('小明');
  assert.equal(await role('textbox', '微信号').inputValue(), 'qa01');
  await page.goBack();
  await role('button', '开关').tap();
  await text('兼容IE Edge的版本').tap();
  await role('checkbox', '兼容IE Edge的版本', { checked: false }).waitFor({ state: 'attached' });
  await page.goBack();
  await page.goBack();

  await text('操作反馈').tap();
  await text('Dialog').tap();
  await role('button', '样式一').tap();
  await see('弹窗标题');
  await role('button', '主操作').tap();
  await notSee('弹窗标题');
  await page.goBack();

  await text('Actionsheet').tap();
  await role('button', 'ActionSheet').tap();
  await see('这是一个标题，可以为一行或者两行。');
  await role('button', '取消').tap();
  await role('dialog').waitFor({ state: 'hidden' }); // the sheet's text only slides off the screen
  await page.goBack();

  await text('Toast').tap();
  await role('button', '成功提示').tap();
  await see('已完成');
  await page.goBack();

  await text('层级规范').scrollIntoViewIfNeeded();
  await text('导航相关').tap();
  await text('Navbar').tap();
  await role('tab', '选项二').tap();
  await role('tab', '选项二', { selected: true }).waitFor();
});
