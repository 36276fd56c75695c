package guided

import (
	"strings"
	"testing"
)

// Stages have " | " between them. "?" marks a check, "!" a denied one, ">" the words that lead in to one, and "#" a remark.
func TestSentencesAreSplitIntoStages(t *testing.T) {
	for sentence, want := range map[string]string{
		`Tap Cart (2), then open Help (new (beta) ). (Optional) tap Save`:                  `Tap Cart (2) | open Help (new (beta) ) | (Optional) tap Save`,
		`点击购物车（2），然后返回`:                                                                    `点击购物车（2） | 返回`,
		`Open Settings, turn off Wi-Fi and Bluetooth, then check that "Offline" is shown.`: `Open Settings | turn off Wi-Fi and Bluetooth | ?check that "Offline" is shown`,
		`On the cart page, tap Pay and make sure "A" and "B" are not shown`:                `On the cart page, tap Pay | !make sure "A" | !"B" are not shown`,
		"1. Open Help\n2. Check the Terms box\n3. Expected: \"Done\"":                      `Open Help | Check the Terms box | ?Expected: "Done"`,
		`Type "Bye now." After sending I expect "Sent"`:                                    `Type "Bye now." | >After sending I | ?expect "Sent"`,
		`Open the parcel, which should say "Late"`:                                         `Open the parcel | ?which should say "Late"`,
		`Parcel 7 should say "Late"`:                                                       `>Parcel 7 | ?Parcel 7 should say "Late"`,
		`The Save button should be disabled`:                                               `?The Save button should be disabled`,
		`The phone is offline. As a guest who is not known, open Maps and check its tabs`:  `#The phone is offline | As a guest who is not known, open Maps | check its tabs`,
		`As a guest who is not known, explore the maps and open one`:                       `As a guest who is not known, explore the maps | open one`,
		`Tap Go. It should then say "Gone"`:                                                `Tap Go | ?It should then say "Gone"`,
		`Star the album, check that "Starred" is shown`:                                    `Star the album | ?check that "Starred" is shown`,
		`用账号 a1、密码 ${P} 登录后进入相册，应提示“为空”`:                                                   `用账号 a1、密码 ${P} 登录 | 进入相册 | ?应提示“为空”`,
		`新建相册，名称是“夏天”。它是私密的，所以不应该看到“分享”`:                                                   `新建相册，名称是“夏天” | #它是私密的 | !所以不应该看到“分享”`,
	} {
		clauses, err := split(sentence, false)
		var got []string
		for _, c := range clauses {
			for _, remark := range c.remarks {
				got = append(got, "#"+remark)
			}
			mark := map[bool]string{c.isCheck: "?"}[true]
			if c.denied {
				mark = "!"
			} else if c.leadsIn {
				mark = ">"
			}
			got = append(got, mark+c.String())
		}
		if err != nil || strings.Join(got, " | ") != want {
			t.Errorf("%s:\n got %s (%v)\nwant %s", sentence, strings.Join(got, " | "), err, want)
		}
	}
}
