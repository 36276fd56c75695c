# Verdaccio's pages change nothing on the server: the session is in the page's storage.
- name: verdaccio-wrong-password
  case: >-
    Try to log in as qa01 with the password Nope-0000-nope: it must be rejected with "Invalid username or password".
    Correct the password to ${PASSWORD}, log in, and open acme-cart, whose readme starts with "About acme-cart".
  steps:
    - Try:
        - &login {tap: Login}
        - &user {input: {into: Username, text: qa01}}
        - input: {into: Password, text: Nope-0000-nope}
        - &submit {tap: {label: Login, type: button}}
    - '"Invalid': [{see: Invalid username or password}]
    - Correct:
        - &password {input: {into: Password, text: "${PASSWORD}"}}
    - log in: [*submit]
    - open: [{tap: acme-cart}]
    - '"About': [{see: About acme-cart}]
  states: [shows('Invalid username or password'), "localStorage.username === 'qa01' && shows('About acme-cart')"]
  break: {on: ^POST .*/login$, request: [Nope-0000-nope, "${PASSWORD}"]}

- name: verdaccio-dependency
  case: >-
    Log in as qa01 with the password ${PASSWORD}. Look up what acme-cart depends on and follow the link to acme-money.
    I should end up on a readme headed "About acme-money".
  steps:
    - Log in: [*login, *user, *password, *submit]
    - Look up: [{tap: acme-cart}, {tap: Dependencies}]
    - follow: [{tap: "acme-money: ^2.0.0"}]
    - '"About': [{see: About acme-money}]
  states: ["shows('acme-money: ^2.0.0')", "localStorage.username === 'qa01' && shows('About acme-money')"]
  break: {on: ^GET .*/sidebar/acme-cart, response: [acme-money, acme-dates]}

- name: verdaccio-versions
  case: >-
    Without logging in, open acme-cart and check its versions: the old "1.0.0" must still be on offer. Then go back
    to the list, open acme-zones at the bottom, and have a look at its uplinks. Expected: "acme-zones has no uplinks."
  steps:
    - open: [{tap: acme-cart}]
    - its versions: [{tap: Versions}]
    - '"1.0': [{see: "1.0.0"}]
    - go back: [back]
    - open: [{scrollTo: acme-zones}, {tap: acme-zones}]
    - have a look: [{tap: Uplinks}]
    - '"acme-zones has': [{see: acme-zones has no uplinks.}]
  states: [at('/acme-cart') && shows('1.0.0'), shows('acme-zones has no uplinks.')]
  break: {on: ^GET .*/sidebar/acme-cart, response: ['1\.0\.0', 1.0.1]}

- name: verdaccio-forms
  case: >-
    界面是英文的。用 qa01 和密码 ${PASSWORD} 登录，打开 acme-forms 这个包，说明文档里应该有“About acme-forms”；
    再切到依赖页签，预期显示“acme-forms has no dependencies.”。
  steps:
    - 登录: [*login, *user, *password, *submit]
    - 打开: [{tap: acme-forms}]
    - “About: [{see: About acme-forms}]
    - 切到: [{tap: Dependencies}]
    - “acme-forms has: [{see: acme-forms has no dependencies.}]
  states: ["localStorage.username === 'qa01' && shows('About acme-forms')", shows('acme-forms has no dependencies.')]
  break: {on: ^GET .*/readme/acme-forms, response: [acme-forms, acme-dates]}
