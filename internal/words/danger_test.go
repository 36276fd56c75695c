package words

import (
	"slices"
	"testing"
)

func TestHarm(t *testing.T) {
	for want, labels := range map[HarmKind][]string{
		Pay:     {"Pay $12.00", "PLACE ORDER", "Buy now", "Ｐａｙ", "立即支付", "提交订单", "确认 付款"},
		Delete:  {"Delete", "Remove from cart", "btn_delete", "Empty trash", "删除地址", "清空购物车", "注销账号"},
		Send:    {"Send", "Post comment", "Share…", "发送验证码", "发布"},
		SignOut: {"Sign out", "sign-out", "Logout", "退出登录", "注销"},
		None:    {"", "Payment methods", "Sign in", "Postcode", "Post code", "Sender", "Deleted items", "Purchase history", "待付款", "支付方式", "登录"},
	} {
		for _, label := range labels {
			if got := Harm(label); got != want {
				t.Errorf("Harm(%q) = %v, want %v", label, got, want)
			}
		}
	}
}

func TestHarmsGivesEveryKind(t *testing.T) {
	if got := Harms("Remove the mug, then log out"); !slices.Equal(got, []HarmKind{Delete, SignOut}) {
		t.Errorf("got %v", got)
	}
}
