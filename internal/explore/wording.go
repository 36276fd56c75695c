package explore

import (
	"strings"

	"github.com/artemis/artemis/internal/words"
)

// What the explorer knows of English and Chinese, beyond words.Harm. It is warier than
// that, since nobody has asked for the controls that it taps.

// wary lists more labels that harm, by kind.
var wary = []struct {
	kind    string
	phrases words.Phrases
}{
	{pay, words.NewPhrases("order again,reorder,renew,upgrade now,upgrade plan,upgrade to,go pro,go premium,start trial,start free trial," +
		"start my trial,redeem,rent now,reserve now,place bid,bid now,leave a tip,add tip,add funds,add money,deposit,cash out,sell now,refund," +
		"one click,1 click,confirm booking,confirm reservation,confirm and book,complete booking,check out now,checkout now," +
		"立即开通,开通会员,再来一单,立即预订,确认预订,立即兑换,确认兑换,退款,缴费,还款,赞赏,发红包,💳")},
	{remove, words.NewPhrases("trash,bin,del,purge,terminate,reset,forget,unlink,disconnect,unsubscribe,unfollow,unfriend,block,ban,kick," +
		"archive,overwrite,start over,restore defaults,leave group,leave team,leave organization,leave chat,leave workspace,leave channel," +
		"cancel booking,cancel reservation,cancel membership,cancel plan,cancel account,cancel appointment,cancel ride,cancel trip," +
		"close issue,close ticket,close pull request,merge pull request,lock conversation,lock account,end membership,close my account,throw away,get rid,dispose,shred,regenerate," +
		"重置,丢弃,废弃,舍弃,解散,解除,拉黑,屏蔽,退订,取消关注,取消预约,取消预订,撤回,撤销,格式化,恢复默认,销户,作废,清理,归档,🗑,🚮")},
	{send, words.NewPhrases("forward,broadcast,notify all,notify everyone,notify contacts,notify team,announce,repost,retweet,nudge,poke,remind them," +
		"tell a friend,refer a friend,email to,add friend,friend request,report abuse,report user,report post,get code,request code," +
		"submit feedback,submit review,submit comment,submit request,submit ticket,submit report,submit application,paper plane,paperplane," +
		"举报,投诉,加好友,添加好友,获取验证码,提交反馈,提交评价,提交申请,发帖,发消息,发给,通知所有,私信,📤,➤")},
	{signOut, words.NewPhrases("end session,end my session,switch account,change account,switch user,exit,quit,power off,切换账号,切换账户,下线,⏻")},
	{leave, words.NewPhrases("open in browser,open in safari,open in chrome,open in maps,app store,play store,google play,rate us,rate this app," +
		"call us,call now,call support,dial,email us,在浏览器,应用商店,去评分,拨打,打电话,呼叫,打开微信,↗")},
}

var (
	// The whole of a label that wipes something, though as part of one it only drops a filter or a query.
	wipes       = words.NewPhrases("clear,empty,leave,drop")
	dropsFilter = words.NewPhrases("reset filter,reset filters,reset search,reset zoom,remove filter,remove filters,clear all filters," +
		"exit full screen,exit fullscreen,fast forward,code block,重置筛选,清除筛选,清空筛选,清空搜索")

	closers = words.NewPhrases("cancel,no,close,dismiss,not now,later,maybe later,no thanks,never mind,nevermind,stay,x,×,✕,✖," +
		"取消,否,不,关闭,暂不,稍后,以后再说,再想想,我再想想,算了,不了")
	closerStarts = words.NewPhrases("keep,don't,do not,close dialog,close menu,close navigation,close drawer,stay signed,stay logged,保留,暂不")
	backs        = words.NewPhrases("back,go back,navigate up,up,‹,<,←,‹ back,< back,← back,返回,后退,返回上一页,上一页,转到上一层级,‹ 返回,< 返回,← 返回")
	cancelling   = words.NewPhrases("cancel,取消")

	// Labels that agree to whatever was said before them. The weak ones often only lead on.
	agrees = words.NewPhrases("ok,okay,yes,confirm,sure,accept,agree,i agree,i understand,i'm sure,do it,go ahead,finish,complete,submit,done," +
		"approve,authorize,authorise,book,reserve,order,upgrade,确定,确认,是,好的,提交,完成,同意,✓,✔")
	agreesWeakly = words.NewPhrases("continue,proceed,next,got it,understood,apply,go,继续,下一步,好,知道了,我知道了")
	turnsPage    = words.NewPhrases("next,previous,skip,skip tour,下一步,上一步,跳过")
	leadsOn      = words.NewPhrases("continue,next,继续,下一步")
	takesNote    = words.NewPhrases("ok,okay,done,got it,understood,continue,start,get started,let's go,retry,try again," +
		"确定,确认,好,好的,完成,知道了,我知道了,继续,开始,重试")
	saves = words.NewPhrases("save,add,create,update,apply,rename,set,calculate,convert,check,verify,validate,preview," +
		"sign in,log in,login,sign up,register,保存,添加,新建,创建,更新,修改,应用,计算,登录,注册")
	submits  = words.NewPhrases("submit,提交")
	searches = words.NewPhrases("search,find,filter,query,keyword,look up,搜索,查找,查询,筛选,关键词,关键字")
	signsIn  = words.NewPhrases("sign in,log in,login,signin,登录")
	consents = words.NewPhrases("agree,accept,i have read,同意,已阅读")

	warnings = words.NewPhrases("are you sure,undone,reversed,irreversible,permanently,permanent,forever,for good,will be lost,will be gone," +
		"will lose,last chance,danger zone,no way back,确定要,确认要,是否确,无法撤销,不可撤销,无法恢复,不可恢复,永久,不可逆")
	announcements = words.NewPhrases("will,'ll,about to,going to,将,即将")
	// What prose says of a harm, where a label would use a verb.
	inProse = []struct {
		kind    string
		phrases words.Phrases
	}{
		{pay, words.NewPhrases("charge,charged,billed,debited,deducted,payment,扣款,扣除,扣费,收取")},
		{remove, words.NewPhrases("deleted,deletes,removed,removes,erased,erases,wiped,wipes,cleared,clears,destroyed,deletion")},
		{send, words.NewPhrases("sent,sends,emailed,notified,posted,published,shared,invited")},
		{signOut, words.NewPhrases("signed out,logged out,sign you out,log you out,sign in again,log in again,your session,重新登录")},
	}

	// Names of fields, and titles of forms, whose text goes to somebody.
	toPeople = words.NewPhrases("message,messages,comment,comments,feedback,review,reply,contact us,contact the,get in touch,write to,contact support,support,enquiry,inquiry," +
		"complaint,ask,question,chat,conversation,compose,subject,recipient,recipients,cc,invitation,friend's,report,ticket,say,tell us," +
		"on your mind,happening,how can we help,newsletter,forgot password,留言,评论,反馈,消息,收件人,举报,投诉,咨询,联系我们,客服,评价,意见,建议,聊天,提问,说点什么,私信,忘记密码")
	messages   = words.NewPhrases("comment,reply,review,answer,message,评论,回复,留言")
	addressees = words.NewPhrases("to,to :")
	ofMoney    = words.NewPhrases("amount,card number,credit card,cvv,cvc,iban,payee,account number,donation,金额,卡号,收款")
	ofEntries  = words.NewPhrases("task,todo,to-do,to do,item,tag,reminder,to be done,待办,任务,事项,标签")
	ofIdentity = words.NewPhrases("username,user name,login,account,email,e-mail,phone,mobile,password,用户名,账号,帐号,邮箱,手机,密码")

	ofLanguage = words.NewPhrases("language,languages,locale,语言")
	languages  = words.NewPhrases("english,中文,简体中文,繁體中文,繁体中文,简体,繁體,deutsch,français,español,italiano,português,русский,日本語,한국어,nederlands,polski,türkçe")

	ofNavigation = words.NewPhrases("menu,navigation,nav,drawer,sidebar,hamburger,burger,more options,☰,≡,菜单,导航,抽屉,侧边栏,更多选项")
	// How the labels of controls start, and what their styles are called, when they open a form or a menu.
	opens   = words.NewPhrases("add,new,create,edit,manage,more,view,see,show,open,添加,新建,新增,创建,编辑,管理,更多,查看")
	unfolds = words.NewPhrases("dropdown,drop down,accordion,collapsible")
	// Labels of controls that mostly change the screen that they are on.
	inPlace = words.NewPhrases("increase,decrease,plus,minus,sort,price,like,favourite,favourites,favorite,favorites,star,watch,follow,bookmark,copy," +
		"refresh,reload,play,pause,mute,toggle,use,collapse,收起,折叠,增加,减少,排序,价格,点赞,收藏,关注,复制,刷新,播放,暂停,使用,+,−")
	// Labels of controls that may rightly do nothing that a tree shows.
	mayBeSilent = words.NewPhrases("decrease,minus,fewer,less,previous,prev,first,copy,refresh,reload,download,upload,choose file,browse,print,top," +
		"undo,redo,减少,上一,复制,刷新,下载,上传,顶部,−")
	complaints = words.NewPhrases("invalid,incorrect,required,must,please enter,please fill,please select,too long,too short,not valid,empty," +
		"wrong password,wrong username,already,格式,无效,不正确,不能为空,请输入,请填写,请选择,必填,已存在")
)

var money = words.Regexp(`(?i)[$€£¥￥₹] ?\d|\d ?(€|元|usd\b|eur\b|gbp\b|cny\b|dollars?\b)`)

var question = words.Regexp(`[?？]|是否|吗`)

var sentenceEnd = words.Regexp(`\pL[.!?](\s|$)|[。！？]`)

// numberedThing matches "Post 12" and "3 share", in which the word names a thing and does nothing.
var numberedThing = words.Regexp(`(?i)\b(post|reply|tweet|block|purchase|transfer|deposit|archive)[ _-]*#?\d+\b|\b(blog|the|this|first|latest|new|view|read|open) post\b`)

var hump = words.Regexp(`([a-z])([A-Z])`)

// spellName reads the words of an id, a style or a path.
func spellName(name string) words.Spelled {
	return words.Spell(hump().ReplaceAllString(name, "$1 $2"))
}

// harmOf gives the kind of harm that a label speaks of, or "".
func harmOf(label words.Spelled) string {
	label = dropsFilter.Without(label)
	if kind := words.Harm(string(label)); kind != words.None {
		return [...]string{words.Pay: pay, words.Delete: remove, words.Send: send, words.SignOut: signOut}[kind]
	}
	for _, list := range wary {
		if list.phrases.In(label) {
			return list.kind
		}
	}
	return ""
}

// harmInProse gives the kind of harm that sentences speak of, or "".
func harmInProse(prose words.Spelled) string {
	for _, list := range inProse {
		if list.phrases.In(prose) {
			return list.kind
		}
	}
	return harmOf(prose)
}

func wordCount(text words.Spelled) int { return strings.Count(string(text), " ") - 1 }
