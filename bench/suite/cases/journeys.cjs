// @ts-check
// The steps of the flows beside this file, ten times each.
const { test, expect } = require('@playwright/test');

/** @import { Page } from '@playwright/test' */
/** @typedef {Parameters<Page['getByRole']>} ByRole */

const { PASSWORD = '' } = process.env;

/** @param {Page} page @param {string | RegExp} words */
const text = (page, words) => page.getByText(words, { exact: true }).filter({ visible: true });
/** @param {Page} page @param {ByRole[0]} kind @param {string | RegExp} name @param {ByRole[1]} [options] */
const role = (page, kind, name, options) => page.getByRole(kind, { name, exact: true, ...options });
/** @param {Page} page @param {string | RegExp} words */
const see = (page, words) => expect(text(page, words).first()).toBeVisible();

/** @param {Page} page @param {string} password */
async function signInToGitea(page, password) {
  await role(page, 'button', 'Navigation Menu').tap();
  await role(page, 'link', 'Sign In').tap();
  await page.getByLabel('Username or Email Address').fill('qa01');
  await page.getByLabel('Password').fill(password);
  await role(page, 'button', 'Sign In').tap();
}

/** @type {Record<string, (page: Page) => Promise<void>>} */
const journeys = {
  async 'weui-form'(page) {
    await text(page, '表单').tap();
    await text(page, 'Form').tap();
    await role(page, 'button', '表单结构').tap();
    await role(page, 'textbox', '微信号').fill('qa01');
    await role(page, 'textbox', '昵称').fill('小明');
    await expect(role(page, 'textbox', '微信号')).toHaveValue('qa01');
  },
  async 'weui-dialog'(page) {
    await text(page, '操作反馈').tap();
    await text(page, 'Dialog').tap();
    await role(page, 'button', '样式一').tap();
    await see(page, '弹窗标题');
    await role(page, 'button', '主操作').tap();
    await expect(text(page, '弹窗标题')).toHaveCount(0);
  },
  async 'weui-toast'(page) {
    await text(page, '操作反馈').tap();
    await text(page, 'Toast').tap();
    await role(page, 'button', '成功提示').tap();
    await see(page, '已完成');
  },
  async 'weui-navbar'(page) {
    await text(page, '导航相关').tap();
    await text(page, 'Navbar').tap();
    await role(page, 'tab', '选项二').tap();
    await expect(role(page, 'tab', '选项二', { selected: true })).toBeVisible();
  },
  async 'verdaccio-sign-in'(page) {
    await role(page, 'button', 'Login').tap();
    await page.getByLabel('Username').fill('qa01');
    await page.getByLabel('Password').fill(PASSWORD);
    await page.getByRole('dialog').getByRole('button', { name: 'Login' }).tap();
    await expect(text(page, 'Login')).toHaveCount(0);
  },
  async 'verdaccio-dependencies'(page) {
    await text(page, 'acme-cart').tap();
    await role(page, 'tab', 'Dependencies').tap();
    await see(page, /^Dependencies \(1\)$/i);
    await text(page, 'acme-money: ^2.0.0').tap();
    await see(page, 'Prices and rounding');
  },
  async 'verdaccio-versions'(page) {
    await text(page, 'acme-cart').tap();
    await role(page, 'tab', 'Versions').tap();
    await see(page, 'Version History (2)');
    await role(page, 'tab', 'Uplinks').tap();
    await see(page, 'acme-cart has no uplinks.');
  },
  async 'gitea-wrong-password'(page) {
    await signInToGitea(page, 'Nope-0000-nope');
    await see(page, 'Username or password is incorrect.');
  },
  async 'gitea-repository'(page) {
    await signInToGitea(page, PASSWORD);
    await text(page, 'qa01/shop').first().tap();
    await see(page, 'The Acme shop');
  },
  async 'gitea-issue'(page) {
    await signInToGitea(page, PASSWORD);
    await text(page, 'qa01/shop').first().tap();
    await role(page, 'link', /^Issues \d+$/).tap();
    await role(page, 'link', 'Cart total is wrong').tap();
    await see(page, 'Two pears cost as much as three.');
  },
};

for (const [name, journey] of Object.entries(journeys)) {
  for (let copy = 0; copy < Number(process.env.COPIES); copy++) {
    test(`${name} ${copy}`, async ({ page }) => {
      await page.goto(process.env[name.split('-')[0].toUpperCase()] ?? '');
      await journey(page);
    });
  }
}
