package popup

import (
	"regexp"
	"strings"
	"sync"
)

// wording holds what the guards know of English and Chinese. Except for closeID, each
// expression reads folded text, in which full-width marks have become ASCII.
type wording struct {
	sentence, clauseEnd, question                                  *regexp.Regexp
	closeID, closeIcon, star, placeTitle                           *regexp.Regexp
	decision, invitation, harmless, warning, outcome, usesOffer    *regexp.Regexp
	failure, trouble, retry, supposition, releaseNote, aboutErrors *regexp.Regexp
}

func anyOf(patterns ...string) *regexp.Regexp { return regexp.MustCompile(strings.Join(patterns, "|")) }

var expressions = sync.OnceValue(func() *wording {
	return &wording{
		sentence:  anyOf(`.+?(?:[.!?]+(?: |$)|[。!?]+|$)`),
		clauseEnd: anyOf(`[,:;(]| [-–—] `),
		question:  anyOf(`\?$|是否|吗`),

		closeID:   anyOf(`(^|[_-])(close|dismiss)($|[_A-Z-])|[a-z](Close|Dismiss)($|[_A-Z-])`),
		closeIcon: anyOf(`^(close|dismiss) (this |the )?(dialog|popup|modal|banner|offer|promotion|button|icon|btn)$|^\w+[ _]close([ _]\w+)?$|^关闭(弹窗|按钮)$`),
		star:      anyOf(`\bstars?\b|星$`),
		placeTitle: anyOf(`^(main )?menu$|^(your |my |shopping )?(cart|basket|bag|coupons|vouchers|notifications|messages|settings|filters?)$`,
			`^(help|faq|troubleshooting|frequently asked|how to|common (errors|problems))\b|^about\b`,
			`^(菜单|购物车|我的优惠券|消息|设置|筛选)$|^(帮助|使用帮助|常见问题|关于)`),

		// Buttons that only a confirmation has.
		decision: anyOf(`^(confirm|keep|apply|save|don't save|leave|stay|overwrite|replace|reset|确认|保留|保存|不保存|放弃|离开|覆盖|替换|重置)$`),
		// Buttons that sound harmful, but in an advert or a notice only lead elsewhere.
		invitation: anyOf(`^(buy now|order now|book now|subscribe|subscribe now|send feedback|invite friends)$`,
			`^(立即|马上|去)(抢购|购买|订阅|邀请)$|^(不同意|拒绝)[,并]?退出(应用|app)?$|^退出(应用|app)$`),
		harmless: anyOf(`send (you )?(\w+ )?notifications|send and view sms|share (your |my )?location|remove ads|do not sell or share`,
			`发送(推送)?通知|发送和查看短信`),
		warning: anyOf(`are you sure|(can ?not|can't) be (undone|reversed)|will be (lost|charged|deleted|erased|removed)|\bunsaved\b|^(please )?confirm\b`,
			`^(order )?(sub)?total\b|^(order summary|checkout|payment)$`,
			`确[定认]要|是否确[定认]|^确[定认].|放弃|(无法|不可|不能)(撤销|恢复)|未保存|合计|实付|应付`),
		// What the app answers about a coupon or an order is a result, and no advert.
		outcome: anyOf(`\b(applied|redeemed|expired|ended|invalid|not valid|no longer|sold out|out of stock|successfully|placed|confirmed)\b`,
			`成功|已(使用|过期|失效|结束|领取|领完)|无效|不可用|售罄`),
		usesOffer: anyOf(`\b(use|apply|redeem|replace|change|switch|cancel|leave|continue|which)\b|是否|使用|更换|取消|离开|继续`),

		failure: anyOf(
			`^(an? )?(\w+ ){0,2}error( #?\d+| code.*)?$|\berror (has )?occurred|^error (while |when )?\w+ing\b|^(\w+\.)*\w+exception$`,
			`\b(there was|there's been|encountered|ran into) an? (\w+ )?(error|problem)|\bproblem (has )?occurred|\bwent wrong\b`,
			`\b(failed|failure|unsuccessful|crashed|timed out)$|\bfailed (to|because|with|due)\b|^(payment|card|transaction|your \w+) (was )?declined`,
			`\bkeeps (stopping|crashing)|\bhas stopped( working)?$|(isn't|not) responding|(quit|closed|stopped) unexpectedly`,
			`^(we |we were |we're |we are )?(couldn't|could not|unable to) \w|\b(couldn't|could not) be \w+ed\b`,
			`^(we )?(can't|can ?not) (connect|load|open|reach|save|sign|log|verify|process|complete)\b`,
			`^(service|server|network) (is )?(temporarily )?(unavailable|busy)|^no (internet|network)( connection)?$|^connection lost$|^bad gateway$`,
			`^(access|permission) denied$|^(invalid|incorrect|wrong) (\w+ ){0,2}\w+$`,
			`(失败|错误|异常|出错|超时|崩溃)[了啦]?$|^错误(码|代码)|[无未]响应|没有响应|停止运行|开小差|出了(点|些|一些)?问题`,
			`(服务器|系统|网络|服务)(繁忙|不可用|不稳定|不给力)|^(暂时)?无法(连接|加载|打开|获取|完成|保存|登录|访问)|(失败|异常|错误)请`),
		trouble: anyOf(`\b(errors?|failed|failure|crashed|went wrong|try again|unavailable|unable to|couldn't|could not)\b`,
			`失败|错误|异常|出错|崩溃|重试|稍后再试`),
		retry:       anyOf(`^(retry|tryagain|重试)$`),
		supposition: anyOf(`^(if|when|in case|should|unless|how|what|why)\b|\b(may|might|will be|would be|means)\b|^(如|若|当[^前]|一旦)|否则|以免|避免|可能导致|表示`),
		releaseNote: anyOf(`^[^\pL]*(we |we've |we have |this (update|version|release) )?((bug ?)?fix(es|ed)|resolved|fewer|修复|解决了|优化)`),
		// Phrases that name errors as a subject.
		aboutErrors: anyOf(`\b(error|crash|failure) (reports?|reporting|logs?|logging|handling|data|messages|codes|rate)\b`,
			`\b(report|no|show|view|ignore|send|log|on|of|0) (an |the |this )?(errors?|failed)\b`,
			`(错误|异常|崩溃)(日志|报告|上报)|(报告|反馈|上报|没有|未发现|无)(错误|异常)`),
	}
})
