package route

import (
	"slices"
	"testing"
)

func TestSentencesThatNameAScreen(t *testing.T) {
	for sentence, name := range map[string]string{
		"Go to Settings":                  "Settings",
		"please open the settings page.":  "settings",
		"Navigate to the “Orders” screen": "Orders",
		"Go back to Home":                 "Home",
		"进入设置页":                           "设置",
		"打开“设置”页面。":                       "设置",
		"回到首页":                            "首页",
		"请跳转到 我的订单":                       "我的订单",
	} {
		if names := namesIn(sentence); !slices.Contains(names, name) {
			t.Errorf("%q names %q, and not %q", sentence, names, name)
		}
	}
	for _, sentence := range []string{"Go to ${SCREEN}", "Do not open Settings", "Delete Settings", "不要打开设置"} {
		if names := namesIn(sentence); names != nil {
			t.Errorf("%q names %q", sentence, names)
		}
	}
	if names := namesIn("Open Settings and sign out"); slices.Contains(names, "Settings") {
		t.Errorf("a part of the sentence was dropped: %q", names)
	}
}
