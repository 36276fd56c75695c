"""What the tests are built on: locating, waiting and acting."""
