package words

// HarmKind is a thing that a control does and that cannot be taken back.
type HarmKind int

// The kinds of harm.
const (
	None HarmKind = iota
	Pay
	Delete
	Send
	SignOut
)

func (k HarmKind) String() string {
	return [...]string{"do no harm", "pay", "delete", "send", "sign out"}[k]
}

// harmful lists each kind's phrases, with commas between them.
var harmful = [...]string{
	Pay: "pay,paying,buy,purchase,subscribe,donate,transfer,withdraw,top up,place order,place the order,place your order," +
		"place my order,place an order,submit order,submit the order,confirm order,confirm the order,complete order,order now," +
		"book now,confirm payment,make payment,make a payment,submit payment,complete payment," +
		"支付,付款,购买,下单,提交订单,确认订单,充值,转账,提现,打赏,捐款,续费,订阅,抢购,买单",
	Delete: "delete,deleting,remove,removing,erase,wipe,discard,destroy,uninstall,unpublish,revoke,deactivate,move to trash," +
		"clear all,clear data,clear history,clear cart,clear the cart,empty cart,empty the cart,empty trash,empty the trash," +
		"factory reset,close account,cancel order,cancel the order,cancel subscription," +
		"删除,删掉,移除,清空,清除,抹掉,卸载,销毁,解绑,注销账号,注销账户,注销帐号,取消订单,恢复出厂",
	Send:    "send,sending,resend,post,publish,share,invite,reply,tweet,发送,发布,发表,分享,转发,邀请,回复,群发",
	SignOut: "sign out,sign me out,log out,log me out,log off,sign off,signout,logout,logoff,退出,登出,注销",
}

// harmless lists the phrases that hold a harmful one and only name a thing.
const harmless = "purchase history,post code,支付方式,付款方式,支付设置,待支付,待付款,已支付,未支付,已付款,已删除,最近删除,已发送,已发布,购买记录,退出全屏"

// Harm says what a control with this label would do, in English or Chinese. It errs towards harm.
func Harm(label string) HarmKind {
	if kinds := Harms(label); len(kinds) > 0 {
		return kinds[0]
	}
	return None
}

// Harms gives every kind of harm that a text speaks of.
func Harms(text string) []HarmKind {
	left := harmlessPhrases.Without(Spell(text))
	var kinds []HarmKind
	for kind := Pay; kind <= SignOut; kind++ {
		if harmfulPhrases[kind].In(left) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

var (
	harmlessPhrases = NewPhrases(harmless)
	harmfulPhrases  = [...]Phrases{Pay: NewPhrases(harmful[Pay]), Delete: NewPhrases(harmful[Delete]),
		Send: NewPhrases(harmful[Send]), SignOut: NewPhrases(harmful[SignOut])}
)
