name: Sign in as qa01
steps:
  - input: {into: Username, text: qa01}
  - input: {into: Password, text: "${PASSWORD}"}
  - tap: Sign in
    expect: Welcome back
