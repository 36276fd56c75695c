name: "Renamed id: the account icon"
steps:
  - Tap Login
  - Type "qa01" into Username
  - input: {into: Password, text: "${PASSWORD}"}
  - Tap the "Login" button
  - notSee: Login
  - tap: {id: header--menu-accountcircle}
  - see: Logout
