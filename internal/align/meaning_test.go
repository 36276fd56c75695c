package align

import (
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/words"
)

func eachPair(list string, check func(a, b string)) {
	for two := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ';' || r == '\n' }) {
		a, b, _ := strings.Cut(strings.TrimSpace(two), "|")
		check(a, b)
		check(b, a)
	}
}

func TestOtherMeaningsAreRefused(t *testing.T) {
	eachPair(`Subscribe|Unsubscribe; Enable alerts|Disable alerts; Next|Back; Accept|Decline; Allow|Don’t allow; Follow|Following
		Mute|Unmute; Star|Unstar; Save|Saved; Show more|Show less; Turn on Wi-Fi|Turn off Wi-Fi; Zoom in|Zoom out; +|−; Yes|No
		Delete|Delete all; Continue|Continue as guest; Save|Save and exit; Sign in|Sign in with Google; Sign in|Sign up; Save|Save as
		Add to basket|Add to wishlist; Save draft|Discard draft; Orders|Cancel orders; Settings|Privacy settings; Light theme|Dark theme
		Password|Confirm password; Password|New password; Email|Backup email; Billing address|Shipping address; First name|Last name
		Address line 1|Address line 2; Celsius to Kelvin|Kelvin to Celsius; Mark as read|Mark as unread; Mark as read|Mark all as read
		Sort ascending|Sort descending; Price: low to high|Price: high to low; Download|Upload; Reply|Reply all; Next|Skip; From|To
		Accept all|Accept necessary only; Allow|Allow once; Apply|Apply to all; Edit|View; Start trial|End trial; Approve|Reject
		关注|取消关注; 关注|已关注; 同意|不同意; 开启通知|关闭通知; 上一步|下一步; 删除|全部删除; 保存|保存并退出; 登录|退出登录; 登录|游客登录
		密码|确认密码; 收藏|取消收藏; 显示|隐藏; 不允许|不不允许; 加入购物车|立即购买; Next|返回; City|街道`, func(a, b string) {
		if like, clash := compare(parse(a), parse(b), false); clash == "" {
			t.Errorf("%q to %q is not refused; its likeness is %d", a, b, like)
		}
	})
}

func TestSynonyms(t *testing.T) {
	eachPair(`Sign in|Login; Log-in|SIGN IN; Add to basket|Add to cart; Help|Help & support; Colours|Color; Email|E-mail address *
		Email|Email or phone; Name|Full name; Save|Save changes; Tap to enter text|Enter text; Orders|My orders; Search|Search…
		用户名|请输入账号; 登录|立即登录; 消息|消息中心; Add to cart|加入购物车; City|城市`, func(a, b string) {
		if like, clash := compare(parse(a), parse(b), false); like != synonymous {
			t.Errorf("%q to %q has likeness %d %s", a, b, like, clash)
		}
	})
}

func TestNoWordHasTwoMeanings(t *testing.T) {
	meanings := map[string]string{}
	for _, list := range wordLists {
		for group := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ';' || r == '\n' }) {
			for text := range strings.SplitSeq(group, ",") {
				if other, seen := meanings[words.Key(text)]; seen && other != group {
					t.Errorf("%q is in %q and in %q", text, other, group)
				}
				meanings[words.Key(text)] = group
			}
		}
	}
}
