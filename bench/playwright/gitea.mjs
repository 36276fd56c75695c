// @ts-check
// The steps of flows/gitea.yaml.
import { onPhone } from './phone.mjs';

const title = `Checkout hangs ${Date.now()}`;

await onPhone(async ({ page, text, role, see, notSee }) => {
  const comment = page.getByPlaceholder('Leave a comment').filter({ visible: true });

  await role('button', 'Navigation Menu').tap();
  await role('link', 'Sign In').tap();
  await page.getByLabel('Username or Email Address').fill('qa01');
  await page.getByLabel('Password').fill('Nope-0000-nope');
  await role('button', 'Sign In').tap();
  await see('Username or password is incorrect.');
  await page.getByLabel('Password').fill(process.env.PASSWORD ?? '');
  await role('button', 'Sign In').tap();

  await text('qa01/shop').first().tap();
  await see('The Acme shop');
  await role('link', /^Issues \d+$/).tap();
  await text('New Issue').tap();
  await page.getByPlaceholder('Title').fill(title);
  await comment.fill('It **never** ends.');
  await text('Preview').tap();
  await see('It never ends.');
  await role('button', 'Create Issue').tap();
  await role('heading', title, { exact: false }).waitFor();
  await see('Open');

  await comment.fill('Seen again today.');
  await role('button', 'Comment').tap();
  await role('paragraph').getByText('Seen again today.').waitFor();
  await role('button', 'Close Issue').tap();
  await see('Closed');
  await role('button', 'Delete').scrollIntoViewIfNeeded();
  await role('button', 'Delete').tap();
  await see('Delete this issue?');
  await role('button', 'Yes').tap();
  await see('0 Closed');

  await text('Sort').tap();
  await text('Oldest').tap();
  await page.locator('#issue-list', { hasText: /Cart total is wrong.*Add a dark theme/s }).waitFor();
  await role('searchbox').fill('cart');
  await role('searchbox').press('Enter');
  await notSee('Add a dark theme');
  await role('link', 'Cart total is wrong').tap();
  await see('Two pears cost as much as three.');
  await page.goBack();
  await see('1 Open');

  await role('button', 'Navigation Menu').tap();
  await page.getByLabel('Profile and Settings…').tap();
  await see('Signed in as qa01');
  await text('Sign Out').tap();
  await see('A painless, self-hosted Git service');
});
