// @ts-check
// The steps of flows/verdaccio.yaml.
import { onPhone, text } from './phone.mjs';

await onPhone(async ({ find, tap, see, notSee, back }) => {
  const submit = '[role=dialog] button[type=submit]';
  const password = 'input[name=password]';

  await see(text('A shopping cart'));
  await tap(text('Login'));
  await find('input[name=username]').setValue('qa01');
  await find(password).setValue('Nope-0000-nope');
  await tap(submit);
  await see(text('Invalid username or password'));
  await find(password).setValue(process.env.PASSWORD ?? '');
  await tap(submit);
  await notSee(text('Login'));

  await tap(text('acme-cart'));
  await see(text('About acme-cart'));
  await tap(text('Dependencies'));
  await see('//*[normalize-space()="dependencies (1)"]');
  await tap(text('acme-money: ^2.0.0'));
  await see(text('Prices and rounding'));
  await back();
  await see(text('A shopping cart'));
  await tap(text('Versions'));
  await see('//*[normalize-space()="Version History (2)"]');
  await tap(text('Uplinks'));
  await see(text('acme-cart has no uplinks.'));
  await back();

  await find(text('acme-zones')).scrollIntoView();
  await tap(text('acme-zones'));
  await see(text('About acme-zones'));

  await tap('[data-testid=logInDialogIcon]');
  await see('//*[@role="menuitem"][normalize-space()="Hi qa01"]');
  await tap(text('Logout'));
  await see(text('Login'));
});
