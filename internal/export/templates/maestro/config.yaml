# The files that end in _steps are shared by the tests, and do not run alone.
flows:
  - "*_test.yaml"
  - "*_test_*.yaml"
