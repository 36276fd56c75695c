# One case for each planted bug. A record is a path in the shop's own State.
- name: shop-favourite
  case: >-
    Log in as qa01 with the password ${PASSWORD}. Find the Wool coat under Clothing and make it a favourite;
    the app should confirm with "Saved to favourites".
  steps:
    - Log in:
        - &user {input: {into: Username, text: qa01}}
        - &password {input: {into: Password, text: "${PASSWORD}"}}
        - &sign-in {tap: Sign in}
    - Find: [{tap: Clothing}, {tap: Wool coat}]
    - make it: [{tap: Add to favourites}]
    - '"Saved': [{see: Saved to favourites}]
  stays: [Add to favourites]
  states: [shows('Saved to favourites')]
  record: {Shoppers.0.favourites: '["wool-coat"]'}
  break: {bug: dead-button}

- name: shop-home-address
  case: >-
    Sign in as qa01 (password ${PASSWORD}) and buy what is already in the cart, using the saved home address
    and express delivery. After paying I expect "Order placed", with "$60.00" as the amount paid.
  steps:
    - Sign in: [*user, *password, *sign-in]
    - buy: [{tap: Cart}, {tap: Checkout}]
    - saved home: [{tap: Use home address}]
    - express: [{set: {target: Express delivery, to: on}}]
    - After paying: [{tap: Pay now}]
    - '"Order placed': [{see: Order placed}]
    - '"$60': [{see: {label: $60.00, rightOf: Paid}}]
  stays: [Use home address]
  states: ["field('[name=street]') === '1 Sample Street'", shows('Order placed')]
  record: {Payments: "[6000]"}
  break: {bug: removed-button}

- name: shop-cart-total
  case: >-
    Log in as qa01 with the password ${PASSWORD}. Put a Linen shirt in size M in the cart, then go to the cart
    and remove the Canvas tote. The total should come to "$83.00".
  steps:
    - Log in: [*user, *password, *sign-in]
    - Put: [{tap: Linen shirt}, {set: {target: M, to: on}}, {tap: Add to cart}]
    - go to the cart: [{tap: Cart}]
    - remove: [{tap: {label: Remove, in: Canvas tote}}]
    - '"$83': [{see: {label: $83.00, rightOf: Total}}]
  stays: [Add to cart, Remove]
  states: [at('/cart') && shows('$83.00')]
  record: {Shoppers.0.cart.#.id: '["enamel-mug","linen-shirt"]', Shoppers.0.cart.1.size: M}
  break: {bug: wrong-total}

- name: shop-push-off
  case: >-
    Log in as qa01 with the password ${PASSWORD}. Go from home to the settings and turn off push notifications,
    then return to the home screen and check that the bell now says "Notifications off".
  steps:
    - Log in: [*user, *password, *sign-in]
    - the settings: [{tap: Account}, {tap: Settings}]
    - turn off: [{set: {target: Push notifications, to: off}}]
    - return: [back, {tap: Home}]
    - '"Notif': [{see: Notifications off}]
  states: [at('/settings'), "at('/home') && has('[aria-label=\"Notifications off\"]')"]
  record: {Shoppers.0.push: "false"}
  break: {bug: forgetful-switch}

- name: shop-reviews
  case: >-
    As qa01 (password ${PASSWORD}), search for "mug", open the Travel mug and read its reviews.
    One of them should say "Arrived a day early".
  steps:
    - As qa01: [*user, *password, *sign-in]
    - search: [{tap: Search}, {input: {into: Search products, text: mug}}, {tap: Find}]
    - open: [{tap: Travel mug}]
    - read: [{tap: Reviews}]
    - '"Arrived': [{see: Arrived a day early}]
  stays: [Find]
  states: [at('/search') && shows('Enamel mug'), at('/reviews/travel-mug') && shows('Arrived a day early')]
  break: {bug: endless-loading}

- name: shop-avatar
  case: >-
    Sign in as qa01 with ${PASSWORD}. On the account page change the avatar three times in a row,
    then open the coupons. "One free repair" must be listed there.
  steps:
    - Sign in: [*user, *password, *sign-in]
    - account page: [{tap: Account}]
    - change: [{tap: Change avatar}, {tap: Change avatar}, {tap: Change avatar}]
    - open: [{tap: Coupons}]
    - '"One': [{see: One free repair}]
  stays: [Change avatar]
  states: [at('/coupons') && shows('One free repair')]
  record: {Shoppers.0.avatarChanges: "3"}
  break: {bug: third-avatar}

- name: shop-order-details
  case: >-
    Log in as qa01 with the password ${PASSWORD} and look through the past orders. Order 1001 should say
    "Paid from balance". Then go back and open Order 1002, which should be on "Standard delivery".
  steps:
    - Log in: [*user, *password, *sign-in]
    - look through: [{tap: Orders}]
    - Order 1001: [{tap: Order 1001}]
    - '"Paid': [{see: Order 1001}, {see: Paid from balance}]
    - go back: [back]
    - open: [{tap: Order 1002}]
    - '"Standard': [{see: Standard delivery}]
  states: [at('/order/1001') && shows('Paid from balance'), at('/order/1002') && shows('Standard delivery')]
  record: {Cancellations: "0"}
  break: {bug: raw-values}

- name: shop-cancel-order
  locale: zh-CN
  case: 用账号 qa01、密码 ${PASSWORD} 登录，找到订单 1002 并取消它。这一单是货到付款，所以取消后到“我的”里看，余额应该还是“¥800.00”。
  steps:
    - 登录:
        - &用户名 {input: {into: 用户名, text: qa01}}
        - &密码 {input: {into: 密码, text: "${PASSWORD}"}}
        - &登录 {tap: 登录}
    - 找到: [{tap: 订单}, {tap: 订单 1002}]
    - 取消它: [{tap: 取消订单}, {tap: 确认取消}]
    - 到“我的”: [back, {tap: 我的}]
    - “¥800: [{see: {label: ¥800.00, below: 余额}}]
  states: [shows('已取消'), at('/account') && shows('¥800.00')]
  record: {Cancellations: "1", Shoppers.0.balance: "80000"}
  break: {bug: costly-cancel}

- name: shop-coupons
  locale: zh-CN
  case: 以 qa01 登录（密码 ${PASSWORD}），在个人页换一次头像，应提示“头像已更新”；再打开优惠券，列表里要有“免费礼品包装”。
  steps:
    - 登录: [*用户名, *密码, *登录]
    - 个人页: [{tap: 我的}]
    - 换一次: [{tap: 更换头像}]
    - “头像已: [{see: 头像已更新}]
    - 打开: [{tap: 优惠券}]
    - “免费: [{see: 免费礼品包装}]
  stays: [更换头像]
  states: [at('/coupons') && shows('免费礼品包装')]
  record: {Shoppers.0.avatarChanges: "1", Triggered: "{}"}
  break: {bug: error-dialog}

- name: shop-about
  locale: zh-CN
  case: 用 qa01 和密码 ${PASSWORD} 登录后进入设置，先看一下帮助，应该有“常见问题”；返回后再打开关于页面，版本应为“1.4.0”。
  steps:
    - 登录: [*用户名, *密码, *登录]
    - 进入设置: [{tap: 我的}, {tap: 设置}]
    - 看一下: [{tap: 帮助}]
    - “常见: [{see: 常见问题}]
    - 返回: [back]
    - 打开: [{tap: 关于}]
    - “1.4: [{see: {label: "1.4.0", rightOf: 版本}}]
  states: [at('/help'), at('/about') && shows('1.4.0')]
  break: {bug: white-screen}

- name: shop-size-guide
  locale: zh-CN
  case: >-
    用账号 qa01、密码 ${PASSWORD} 登录，在鞋靴分类里打开休闲板鞋，看一下尺码指南，弹窗里应显示“如何选择尺码”。
    关掉弹窗，选 42 码加入购物车，预期提示“已加入购物车”。
  steps:
    - 登录: [*用户名, *密码, *登录]
    - 鞋靴: [{tap: 鞋靴}]
    - 休闲板鞋: [{tap: 休闲板鞋}]
    - 看一下: [{tap: 尺码指南}]
    - “如何: [{see: 如何选择尺码}]
    - 关掉: [{tap: 知道了}]
    - 选 42: [{set: {target: "42", to: on}}]
    - 加入: [{tap: 加入购物车}]
    - “已加入: [{see: 已加入购物车}]
  stays: [加入购物车]
  states: [shows('如何选择尺码'), shows('已加入购物车')]
  record: {Shoppers.0.cart.2.id: court-sneakers, Shoppers.0.cart.2.size: "42", Shoppers.0.cart.#: "3"}
  break: {bug: uncaught-exception}

- name: shop-inbox
  locale: zh-CN
  case: 以 qa01 登录（密码 ${PASSWORD}），到设置里把推送通知关掉，回到首页点右上角的铃铛。之前的消息不应丢失，仍能看到“包裹已送达”。
  steps:
    - 登录: [*用户名, *密码, *登录]
    - 到设置: [{tap: 我的}, {tap: 设置}]
    - 关掉: [{set: {target: 推送通知, to: off}}]
    - 回到: [back, {tap: 首页}]
    - 铃铛: [{tap: 通知已关闭}]
    - “包裹: [{see: 包裹已送达}]
  states: [at('/settings'), at('/inbox') && shows('包裹已送达')]
  record: {Shoppers.0.push: "false"}
  break: {bug: failed-requests}

- name: shop-sort
  locale: zh-CN
  case: 用 qa01 和密码 ${PASSWORD} 登录，进入厨房分类，按价格从低到高排序，然后打开排在最前面的商品，应该看到“商品详情”，它的价格应该是“¥9.00”。
  steps:
    - 登录: [*用户名, *密码, *登录]
    - 进入: [{tap: 厨房}]
    - 排序: [{tap: 价格从低到高}]
    - 打开: [{tap: 浓缩咖啡杯}]
    - “商品详情: [{see: 商品详情}]
    - “¥9: [{see: ¥9.00}]
  stays: [价格从低到高]
  states: ["field('[aria-pressed=true]') === '价格从低到高'", at('/product/espresso-cup') && shows('¥9.00')]
  break: {bug: flipped-button}

- name: shop-delivery-note
  locale: zh-CN
  case: >-
    用账号 qa01、密码 ${PASSWORD} 登录，把购物车里的商品结算掉：收货人“测试员”，手机号 5550123，地址“示例路 8 号”，
    备注写“请放门口”，然后支付。预期显示“下单成功”；再查看订单，详情里应该带着“请放门口”。
  steps:
    - 登录: [*用户名, *密码, *登录]
    - 结算: [{tap: 购物车}, {tap: 去结算}]
    - 收货人: [{input: {into: 收货人, text: 测试员}}]
    - 手机号: [{input: {into: 手机号, text: "5550123"}}]
    - 地址: [{input: {into: 详细地址, text: 示例路 8 号}}]
    - 备注: [{input: {into: 配送备注, text: 请放门口}}]
    - 支付: [{tap: 立即支付}]
    - “下单: [{see: 下单成功}]
    - 查看: [{tap: 查看订单}]
    - “请放: [{see: 请放门口}]
  states: ["field('[name=street]') === '示例路 8 号'", at('/order/1003') && shows('请放门口')]
  record: {Payments: "[4800]", Shoppers.0.orders.0.note: 请放门口}
  break: {bug: lost-text}
