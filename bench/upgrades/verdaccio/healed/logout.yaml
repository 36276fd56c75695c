name: "Renamed id: Logout"
steps:
  - Tap Login
  - Type "qa01" into Username
  - input: {into: Password, text: "${PASSWORD}"}
  - Tap the "Login" button
  - notSee: Login
  - tap: {id: header--button-account}
  - tap: {id: header--button-logout}
  - see: Login
