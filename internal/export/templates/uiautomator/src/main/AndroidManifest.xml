<?xml version="1.0" encoding="utf-8"?>
<!-- An empty app for the tests to run in. It must see the app under test to launch it. -->
<manifest xmlns:android="http://schemas.android.com/apk/res/android">
    <queries>
        <intent>
            <action android:name="android.intent.action.MAIN" />
        </intent>
    </queries>
    <application />
</manifest>
