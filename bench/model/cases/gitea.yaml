# A record is an address in Gitea's API, then a path in its reply.
- name: gitea-new-issue
  case: >-
    Sign in as qa01 with the password ${PASSWORD} and file an issue in qa01/shop, titled "Checkout hangs" and described as
    "The spinner never stops." Back in the list of issues there should now be "4 Open".
  steps:
    - Sign in:
        - &menu {tap: Navigation Menu}
        - &to-sign-in {tap: Sign In}
        - &user {input: {into: Username or Email Address, text: qa01}}
        - &password {input: {into: Password, text: "${PASSWORD}"}}
        - &sign-in {tap: {label: Sign In, type: button}}
    - file an issue:
        - &shop {tap: {label: qa01/shop, index: 0}}
        - &issues {tap: Issues}
        - tap: New Issue
    - titled: [{input: {into: Title, text: Checkout hangs}}]
    - described: [{input: {into: Leave a comment, text: The spinner never stops.}}, {tap: Create Issue}]
    - Back in: [*issues]
    - '"4 Open': [{see: 4 Open}]
  states: [at('/shop/issues') && shows('4 Open')]
  record: {repos/qa01/shop/issues/4 title: Checkout hangs, repos/qa01/shop/issues/4 body: The spinner never stops.}
  break: {on: ^POST .*/issues/new$, answer: '{"redirect": "/qa01/shop/issues/3"}'}

- name: gitea-close-issue
  case: >-
    Sign in as qa01 with the password ${PASSWORD}. In the qa01/shop repository, close the issue "Search ignores accents".
    It should then be marked "Closed".
  steps:
    - Sign in: [*menu, *to-sign-in, *user, *password, *sign-in]
    - qa01/shop: [*shop]
    - close: [*issues, {tap: Search ignores accents}, {tap: Close Issue}]
    - '"Closed': [{see: Closed}]
  states: [at('/issues/3') && shows('Closed')]
  record: {repos/qa01/shop/issues/3 state: closed, repos/qa01/shop open_issues_count: "2"}
  break: &lost-comment {on: ^POST .*/comments$, answer: '{"redirect": ""}'}

- name: gitea-new-repository
  case: >-
    As qa01 (password ${PASSWORD}), create a new repository called "warehouse" with the description "Stock and shelves".
    Being empty, it should open on the "Quick Guide".
  steps:
    - As qa01: [*menu, *to-sign-in, *user, *password, *sign-in]
    - create: [{tap: New Repository}]
    - called: [{input: {into: Repository Name, text: warehouse}}]
    - description: [{input: {into: Description, text: Stock and shelves}}, {tap: Create Repository}]
    - '"Quick': [{see: Quick Guide}]
  states: [at('/qa01/warehouse') && shows('Quick Guide')]
  record: {repos/qa01/warehouse description: Stock and shelves}
  break: {on: ^POST /repo/create$, request: [repo_name=warehouse, repo_name=shop]}

- name: gitea-search-issues
  case: >-
    As a visitor who is not signed in, explore the repositories and open shop. Search its issues for "cart":
    "Add a dark theme" must drop out of the list. Open the one that is left and expect "Two pears cost as much as three."
  steps:
    - explore: [*menu, {tap: Explore}]
    - open: [{tap: shop}]
    - Search: [*issues, {input: {into: Search…, text: cart}}, {press: Enter}]
    - '"Add a': [{notSee: Add a dark theme}]
    - Open: [{tap: Cart total is wrong}]
    - '"Two': [{see: Two pears cost as much as three.}]
  states: ["location.search.includes('q=cart') && shows('Cart total is wrong') && !shows('Add a dark theme')", at('/issues/1')]
  break: {on: '^GET .*/issues\?.*q=cart', request: [q=cart, q=]}

- name: gitea-comment
  locale: zh-CN
  case: 用 qa01 和密码 ${PASSWORD} 登录，在 qa01/shop 仓库的工单“Add a dark theme”下面回复“下个版本再做”。发表后页面上应该能看到“下个版本再做”。
  steps:
    - 登录:
        - &菜单 {tap: 导航菜单}
        - &去登录 {tap: 登录}
        - &用户名 {input: {into: 用户名或邮箱, text: qa01}}
        - &密码 {input: {into: 密码, text: "${PASSWORD}"}}
        - &登录 {tap: {label: 登录, type: button}}
    - 仓库:
        - *shop
        - &工单 {tap: 工单}
        - tap: Add a dark theme
    - 回复: [{input: {into: 留下评论, text: 下个版本再做}}, {tap: {label: 评论, type: button}}]
    - 能看到: [{see: 下个版本再做}]
  states: [shows('下个版本再做')]
  record: {"repos/qa01/shop/issues/2/comments #.body": '["下个版本再做"]'}
  break: *lost-comment

- name: gitea-milestone
  locale: zh-CN
  case: 以 qa01 登录（密码 ${PASSWORD}），给 qa01/shop 仓库新建一个里程碑，标题是“春季发布”。创建后里程碑列表里应该有“春季发布”。
  steps:
    - 登录: [*菜单, *去登录, *用户名, *密码, *登录]
    - 仓库: [*shop]
    - 新建: [*工单, {tap: 里程碑}, {tap: 新的里程碑}]
    - 标题: [{input: {into: 标题, text: 春季发布}}, {tap: 创建里程碑}]
    - 应该有: [{see: 春季发布}]
  states: [at('/milestones') && shows('春季发布')]
  record: {"repos/qa01/shop/milestones #.title": '["春季发布"]'}
  break: {on: ^POST .*/milestones/new$, request: ["title=[^&]*", title=untitled]}
