// @ts-check
import { field, form, linkRow, list, row } from '../controls.js';
import { h } from '../dom.js';
import { notice } from '../frame.js';
import { lines } from '../goods.js';
import { t } from '../text.js';

/** @import { Screen } from '../router.js' */

/** @type {Screen} */
export const help = {
  title: 'helpTitle',
  render: () => ({
    body: [
      h('h2', {}, t('questions')),
      list(['askDelivery', 'askReturns'].map((key) => row(lines(h('h3', {}, t(key)), h('p.muted', {}, t(`${key}Text`)))))),
      list([linkRow('feedback', '/feedback', t('feedback'))]),
    ],
  }),
};

/** @type {Screen} */
export const feedback = {
  title: 'feedbackTitle',
  render(view) {
    const thank = () => view.draw({ body: notice('done', t('feedbackSent')) });
    const { element, submit } = form('send-feedback', t('sendFeedback'),
      (values) => view.send('feedback', values, thank),
      field('message', { rows: 6, maxlength: 500 }, 'textarea'));
    return { body: [element, submit] };
  },
};
