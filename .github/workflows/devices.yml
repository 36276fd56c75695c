name: Devices

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: devices-${{ github.ref }}
  cancel-in-progress: true

# Each job runs its flow twice: once to record the lock, and once to replay it.
jobs:
  android:
    name: ApiDemos in an Android emulator
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    env:
      APP: node_modules/android-apidemos/apks/ApiDemos-debug.apk
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: make build
      - run: npm install --no-save --ignore-scripts android-apidemos@5.0.0
      - name: Let the emulator use KVM
        run: sudo chmod a+rw /dev/kvm
      - uses: reactivecircus/android-emulator-runner@v2
        with:
          api-level: 34
          arch: x86_64
          profile: pixel_6
          emulator-port: 5554
          disable-animations: false # the driver does that itself
          script: |
            bin/artemis doctor --device emulator-5554
            bin/artemis run examples/android/controls.yaml --app "$APP" --device emulator-5554 --timeout 30s --out runs/record
            bin/artemis run examples/android/controls.yaml --app "$APP" --device emulator-5554 --timeout 30s --out runs/replay --frozen
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: android-runs
          path: runs

  ios:
    name: Settings in an iOS simulator
    runs-on: macos-15
    timeout-minutes: 45
    env:
      APP: com.apple.Preferences
      ARTEMIS_WDA_PROJECT: node_modules/appium-webdriveragent
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: make build
      - run: npm install --no-save --ignore-scripts appium-webdriveragent@16.12.7
      - name: Boot a new simulator
        run: |
          udid=$(xcrun simctl create Artemis "iPhone 16")
          xcrun simctl bootstatus "$udid" -b
          echo "UDID=$udid" >> "$GITHUB_ENV"
      - run: bin/artemis doctor --device "$UDID"
      - run: bin/artemis run examples/ios/settings.yaml --app "$APP" --device "$UDID" --timeout 30s --out runs/record
      - run: bin/artemis run examples/ios/settings.yaml --app "$APP" --device "$UDID" --timeout 30s --out runs/replay --frozen
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: ios-runs
          path: runs
