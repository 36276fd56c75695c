package devicelog

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/artemis/artemis/internal/testenv"
)

// The expectations in this file are model-labelled: taken from each file by search and by
// reading, not from the parser.

// eachFile checks every file of a corpus folder against the one expectation whose key ends its path.
func eachFile[T any](t *testing.T, folder string, want map[string]T, check func(*testing.T, string, T)) {
	seen := 0
	err := filepath.WalkDir(testenv.Shared(t, "corpus", folder), func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() || strings.HasPrefix(d.Name(), "LICENSE") {
			return err
		}
		data, err := os.ReadFile(path)
		for key, expected := range want {
			if strings.HasSuffix(filepath.ToSlash(path), key) {
				seen++
				t.Run(key, func(t *testing.T) { check(t, string(data), expected) })
				return err
			}
		}
		return fmt.Errorf("no expectation for %s", path)
	})
	if err != nil || seen != len(want) {
		t.Errorf("checked %d of %d files: %v", seen, len(want), err)
	}
}

// tally counts crashes by "kind process".
type tally map[string]int

func checkTally(t *testing.T, log string, want tally) {
	got := tally{}
	for _, c := range read(t, log) {
		got[strings.TrimSpace(fmt.Sprint(c.Kind, " ", c.Process, " ", c.Bundle))]++
		if c.PID == 0 || c.Time.IsZero() || c.Detail == "" || c.Message == "" || c.Message == uncaught {
			t.Errorf("incomplete: %+v", c)
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestCorpusAndroid(t *testing.T) {
	const (
		captioner = "crash com.dipdev.aiautocaptioner"
		bank      = "native com.kotak811mobilebankingapp.instantsavingsupiscanandpayrecharge"
		health    = "crash com.example.swasthyamitra"
		timer     = "crash de.gaffga.android.zazentimer"
		sample    = "anr io.sentry.samples.android"
	)
	eachFile(t, "crash-logs", map[string]tally{
		"scb06/logcat_crash.txt":            {"crash com.zzb.memoryleak": 4, "crash com.lemon.lemonban": 7, "native busybox": 1, "anr com.zzb.memoryleak": 1},
		"WebDAVToon/crash.log":              {"crash erl.webdavtoon": 1},
		"AutoCaptioner/crash.txt":           {captioner: 3, bank: 1, "native /system/bin/adbd": 1},
		"AutoCaptioner/crash2.txt":          {captioner: 4, bank: 1, "native /system/bin/adbd": 1},
		"AutoCaptioner/logcat_crash.txt":    {captioner: 1}, // it opens with the last frames of another, nameless
		"SwasthyaMitra/crash_latest.txt":    {health: 2},
		"SwasthyaMitra/crash_log.txt":       {health: 1},
		"SwasthyaMitra/crash_log2.txt":      {health: 2},
		"SwasthyaMitra/logcat_crash.txt":    {health: 1},
		"Controller/logcat_crash.txt":       {"crash com.example.controller": 14},
		"puregg/crash.txt":                  {timer: 1},
		"puregg/crash_2.txt":                {timer: 2},
		"puregg/crash_5.txt":                {timer: 1},
		"puregg/logcat_crash.txt":           {timer: 7},
		"thread_dump.txt":                   {sample: 1},
		"thread_dump_native_only.txt":       {sample: 1},
		"thread_dump_no_stacktrace.txt":     {sample: 1},
		"thread_dump_process_name_main.txt": {sample: 1},
		"tombstone_anr_arm64-v8a.txt":       {"anr xcrash.sample": 1},
		"tombstone_anr_x86_64.txt":          {"anr xcrash.sample": 1},
		"tombstone_java.txt":                {"crash xcrash.sample": 1},
		"tombstone_native_armeabi-v7a.txt":  {"native xcrash.sample": 1},
		"Rhythm/logcat_crash.txt":           {"crash chromahub.rhythm.app": 1, "anr com.android.nfc": 1},
		"level-31/tombstone.txt":            {"native ./ffmpeg": 1},
	}, checkTally)
}

func TestCorpusIOS(t *testing.T) {
	sample := tally{"crash iOSCrashingTest jp.mahdi.iOSCrashingTest": 1}
	eachFile(t, "ios-crashes", map[string]tally{
		"non_symbolicated_abort.ips": {"crash itunescloudd itunescloudd": 1},
		"ios14_symbolicated.ips":     {"crash kaki cyber.bitim.kaki2": 1},
		"in-ips-format.ips":          sample,
		"with-json-header.crash":     sample,
		"without-json-header.crash":  sample,
	}, checkTally)
}

func TestCorpusDumpsys(t *testing.T) {
	settings := Component{"com.android.settings", "com.android.settings.Settings"}
	phone := screenState{Front: settings}
	eachFile(t, "dumpsys", map[string]screenState{
		"dumpsys_activity.txt":           {Front: Component{"com.mediatek.camera", "com.mediatek.camera.CameraLauncher"}},
		"with-popup.log":                 {Front: Component{"com.zillow.android.zillowmap", "com.zillow.android.appshell.MainTabActivity"}},
		"api25-window-dump.log":          {Front: Component{"com.example.testapp", "com.example.testapp.MainActivity"}},
		"api26-settings-window-dump.log": phone,
		"api27-settings-window-dump.log": phone,
		"api28-settings-window-dump.log": phone,
		"api29-settings-window-dump.log": phone,
		"api30-settings-window-dump.log": phone,
		"api31-settings-window-dump.log": phone,
		"api32-settings-window-dump.log": phone,
		"api33-settings-window-dump.log": phone,
		"api34-settings-window-dump.log": phone,
		"api35-settings-window-dump.log": phone,
		"api36-settings-window-dump.log": phone,
	}, checkState)
}
