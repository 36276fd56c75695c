// @ts-check
// The steps of flows/weui.yaml.
import assert from 'node:assert/strict';
import { onPhone, text } from './phone.mjs';

await onPhone(async ({ find, tap, see, notSee, back }) => {
  await tap(text('表单'));
  await tap(text('Form'));
  await tap(text('表单结构'));
  await find('#js_input1').setValue('qa01');
  await find('#js_input2').setValue('小明');
  assert.equal(await find('#js_input1').getValue(), 'qa01');
  await back();
  await tap(text('开关'));
  await tap(text('兼容IE Edge的版本'));
  assert.equal(await find('#switchCP').isSelected(), false);
  await back();
  await back();

  await tap(text('操作反馈'));
  await tap(text('Dialog'));
  await tap(text('样式一'));
  await see('#js_title1');
  await tap('#iosDialog1 .weui-dialog__btn_primary');
  await notSee('#js_title1');
  await back();

  await tap(text('Actionsheet'));
  await tap('#showIOSActionSheet');
  await see(text('这是一个标题，可以为一行或者两行。'));
  await tap('#iosActionsheetCancel');
  await notSee('#iosMask');
  await back();

  await tap(text('Toast'));
  await tap(text('成功提示'));
  await see(text('已完成'));
  await back();

  await find(text('层级规范')).scrollIntoView();
  await tap(text('导航相关'));
  await tap(text('Navbar'));
  await tap('#tab2');
  await see('#tab2[aria-selected=true]');
});
