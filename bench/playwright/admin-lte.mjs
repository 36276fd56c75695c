// @ts-check
// The steps of flows/admin-lte.yaml.
import assert from 'node:assert/strict';
import { onPhone } from './phone.mjs';

await onPhone(async ({ page, text, role, see, notSee }) => {
  await see('New Orders');
  await role('link', 'Donut').tap();
  await see('In-Store Sales');
  await text('Quick Email').scrollIntoViewIfNeeded();
  await page.getByPlaceholder('Email to:').fill('qa01@example.test');
  await page.getByPlaceholder('Subject').fill('Weekly sales');
  assert.equal(await page.getByPlaceholder('Email to:').inputValue(), 'qa01@example.test');

  await role('button', /Toggle navigation/).tap();
  await text('UI Elements').tap();
  await text('Modals').tap();
  await role('button', 'Launch Default Modal').tap();
  await see('One fine body…');
  await text('Close').tap();
  await notSee('One fine body…');
  await page.goBack();
  await notSee('Modal Examples');
});
