// @ts-check
// Starts the app. The names here are the first parts of the screens' paths.
import { start } from './router.js';
import { account, coupons } from './screens/account.js';
import { category, search } from './screens/browse.js';
import { cart } from './screens/cart.js';
import { checkout, orderPlaced } from './screens/checkout.js';
import { feedback, help } from './screens/help.js';
import { home, inbox } from './screens/home.js';
import { order, orders } from './screens/orders.js';
import { product, reviews } from './screens/product.js';
import { about, settings } from './screens/settings.js';
import { signIn } from './screens/sign-in.js';

start({
  'sign-in': signIn, home, inbox, search, category, product, reviews,
  cart, checkout, 'order-placed': orderPlaced, orders, order,
  account, coupons, settings, about, help, feedback,
});
