<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="artemis" tests="2" failures="1" errors="0" time="2.161">
  <testsuite name="artemis" tests="2" failures="1" errors="0" time="2.161" skipped="0" timestamp="2027-01-04T16:29:42">
    <testcase name="The exploration" classname="explore" time="1.812">
      <system-out>The budget of 14 actions is spent.</system-out>
    </testcase>
    <testcase name="crash (confirmed): The app crashed: com.example.shop is no longer running" classname="explore" time="0.000">
      <failure message="The app crashed: com.example.shop is no longer running" type="failed">The app crashed: com.example.shop is no longer running&#xA;tap: Sync</failure>
      <system-out>The app crashed: com.example.shop is no longer running&#xA;tap: Sync</system-out>
    </testcase>
  </testsuite>
</testsuites>
