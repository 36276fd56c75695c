// @ts-check
// The steps of flows/verdaccio.yaml.
import { onPhone } from './phone.mjs';

await onPhone(async ({ page, text, role, see, notSee }) => {
  const submit = role('dialog').getByRole('button', { name: 'Login' });

  await see('A shopping cart');
  await role('button', 'Login').tap();
  await page.getByLabel('Username').fill('qa01');
  await page.getByLabel('Password').fill('Nope-0000-nope');
  await submit.tap();
  await see('Invalid username or password');
  await page.getByLabel('Password').fill(process.env.PASSWORD ?? '');
  await submit.tap();
  await notSee('Login');

  await text('acme-cart').tap();
  await see('About acme-cart');
  await role('tab', 'Dependencies').tap();
  await see(/^Dependencies \(1\)$/i);
  await text('acme-money: ^2.0.0').tap();
  await see('Prices and rounding');
  await page.goBack();
  await see('A shopping cart');
  await role('tab', 'Versions').tap();
  await see('Version History (2)');
  await see('1.0.0');
  await role('tab', 'Uplinks').tap();
  await see('acme-cart has no uplinks.');
  await page.goBack();

  await text('acme-zones').scrollIntoViewIfNeeded();
  await text('acme-zones').tap();
  await see('About acme-zones');

  await page.getByTestId('logInDialogIcon').tap();
  await role('menuitem', 'Hi qa01').waitFor();
  await role('menuitem', 'Logout').tap();
  await see('Login');
});
