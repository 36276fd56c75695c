# Plain sentences like these need no model.
name: A wrong password is refused and the right one is accepted
tags: [smoke]
steps:
  - Type "qa01" into Username
  - Type "not-the-right-one" into Password
  - Tap the "Sign in" button
  - Check that "Wrong username or password" is shown
  - Check that "Welcome back" is not shown
  - Type "${PASSWORD}" into Password
  - Tap the "Sign in" button
  - Check that "Welcome back" is shown
