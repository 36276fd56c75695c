package align

// wordLists holds the everyday words of apps, in English and Chinese. Commas part words that
// mean the same; a semicolon or a new line parts meanings. No word has two meanings.
var wordLists = map[class]string{
	// Fillers say nothing of what a control does.
	filler: `the,a,an,your,my,our,please,now,here,tap to,click to,touch to,tap,click,go to,enter,type in,button,optional,required,of,s
		请,立即,马上,立刻,点击,一下,的,您的,你的,输入,填写,请选择,按钮,选填,必填,去,前往`,

	// Generic words may be added to a name or dropped from it, but name something when alone.
	generic: `settings,setting,preferences,options,设置,设定,选项; centre,center,hub,中心; page,screen,页面; list,列表
		info,information,details,detail,信息,详情,资料; view,see,查看; get,获取; manage,management,管理; full; number,no.,号码; changes,更改内容
		us,我们; app,应用; mode,模式`,

	// Things are what controls lead to and what fields hold.
	thing: `home,homepage,首页,主页; account,账户,帐户; profile,me,我的,个人中心,个人资料; help,support,帮助; about,关于; faq,常见问题
		cart,basket,bag,shopping cart,shopping bag,shopping basket,trolley,购物车,购物袋; wishlist,wish list,心愿单; order,purchases,订单
		favorite,favourite,收藏; message,消息,私信; inbox,收件箱; notification,alerts,通知; history,历史,历史记录; category,分类,类别
		discover,explore,发现; menu,菜单; more,more options,更多,更多选项; feedback,send feedback,give feedback,反馈,意见反馈; privacy,隐私; security,安全; language,语言
		theme,主题; color,colour,颜色; photo,picture,image,图片,照片; video,视频; camera,相机; file,文件; folder,文件夹; contact,联系人,联系
		email,e mail,email address,e mail address,邮箱,电子邮箱,电子邮件,邮箱地址,邮件地址
		phone,telephone,mobile,phone number,mobile number,mobile phone,telephone number,手机,手机号,手机号码,电话,电话号码,联系电话
		username,user name,user id,login name,用户名,账号,帐号,登录名; password,passcode,密码,登录密码; name,姓名,名称; nickname,昵称
		first name,given name,forename,名字; last name,surname,family name,姓,姓氏; address,地址; street,street address,街道,街道地址
		city,town,城市; country,国家; province,省份; postcode,post code,postal code,zip,zip code,邮编,邮政编码; company,organisation,organization,公司
		coupon,voucher,coupon code,promo code,discount code,voucher code,优惠券,优惠码; verification code,one time code,otp,验证码
		birthday,date of birth,birth date,生日,出生日期; age,年龄; gender,性别; date,日期; time,时间; title,标题; description,描述; note,remarks,备注
		comment,评论; amount,金额; quantity,qty,数量; price,价格; total,合计,总计; card,银行卡; payment,支付方式; wallet,钱包; balance,余额
		light,浅色; dark,深色; up,上; down,下; left,左; right,右; on; off; ascending,升序; descending,降序; male,男; female,女
		income,收入; expense,支出; online,在线; offline,离线; high,高; low,低; in; out`,

	// Actions are verbs: a label that gains one, or trades one for another, does something else.
	action: `sign in,log in,log on,sign on,登录,登陆,登入; sign out,log out,log off,退出登录,登出; sign up,register,create account,create an account,join,注册,创建账号
		search,find,look up,搜索,查找,搜一搜,查询; add,create,add new,create new,添加,新增,新建,创建,加入; edit,modify,change,编辑,修改,更改; rename,重命名
		delete,remove,删除,移除; clear,清空,清除; discard,丢弃,放弃; reset,重置; restore,恢复; archive,归档; copy,复制; paste,粘贴; cut,剪切; move,移动
		share,分享; send,发送; post,publish,发布,发表; reply,回复; forward,转发; invite,邀请; call,拨打,呼叫; print,打印; scan,扫一扫,扫码,扫描
		upload,上传; download,下载; import,导入; export,导出; install,安装; update,upgrade,更新,升级; refresh,reload,刷新; retry,try again,重试; sync,同步
		filter,筛选; sort,排序; select,choose,pick,选择; show,显示; hide,隐藏; expand,展开; collapse,收起; open,打开; play,播放; pause,暂停; stop,停止
		enable,turn on,switch on,activate,开启,启用; disable,turn off,switch off,deactivate,禁用,禁止,停用; lock,锁定; unlock,解锁; mute,静音; pin,置顶
		follow,关注; like,点赞; subscribe,订阅; unsubscribe,退订; block,屏蔽,拉黑; report,举报; connect,连接; disconnect,断开; bind,绑定; unbind,解绑
		buy,purchase,购买; pay,支付,付款; sell,出售,卖出; checkout,check out,结算; check in,签到; refund,退款; deposit,top up,充值; withdraw,提现
		undo,revert,撤销; redo,重做; increase,增加; decrease,减少; leave,exit,quit,退出,离开; forgot,forgotten,forget,忘记; preview,预览`,

	// Forward words carry on with what a screen asks, and backward words back out of it.
	forward: `next,continue,proceed,next step,下一步,继续; ok,okay,confirm,got it,确定,确认,好的,知道了,我知道了; done,finish,complete,完成; save,保存
		submit,提交; apply; accept,agree,i agree,同意,接受; allow,允许; approve,批准,通过; yes,是; start,begin,get started,开始; next page,下一页`,
	backward: `back,go back,navigate up,返回,后退; previous,prev,previous step,上一步; previous page,上一页; cancel,取消; close,dismiss,关闭
		skip,跳过; later,not now,maybe later,no thanks,以后再说,稍后,暂不,稍后再说; decline,reject,deny,refuse,disagree,拒绝`,

	// Scope words say which things, or for whom or how long: adding or dropping one changes the meaning.
	scope: `all,everything,every,全部,所有,全; everyone,everywhere,所有人; selected,所选,选中; other,others,another,其他,其它; only,仅,只; always,始终,总是
		once,一次; forever,permanently,永久,彻底; guest,游客,访客; anonymously,匿名; admin,管理员; draft,草稿; template,模板; batch,bulk,批量
		new,新; old,旧,原; current,当前; repeat,again,retype,re enter,再次,重复; first,第一; last,最后; second,secondary,backup,alternate,recovery,备用
		billing,账单; shipping,delivery,收货; work,business,工作; personal; emergency,紧急; public,公开; private,私密; min,minimum,最低,最小; max,maximum,最高,最大
		daily,每天; weekly,每周; monthly,每月; yearly,annual,每年; advanced,高级; premium,pro; free,免费; recipient,收件人; sender,发件人; less,fewer`,

	// Negations turn a meaning round, or say that the thing has been done.
	negation: `not,no,never,don't,do not,cannot,can't,non,without,不,不要,不再,未,没,没有,无,非,勿,别,否,免; already,已`,

	// These bring in a way of doing it, a second thing, a destination, or a choice of names.
	manner:      `with,using,via,by,使用,用,以; as,作为,为; for`,
	joiner:      `and,&,+,then,并,和,与,及,并且`,
	direction:   `to,into,到,至,给; from,从`,
	alternative: `or,/,或,或者`,
}

// signs gives the word for a label that is only a sign.
var signs = map[string]string{
	"+": "add", "-": "decrease", "×": "close", "✕": "close", "✖": "close", "✓": "ok", "✔": "ok", "?": "help", "☰": "menu", "⋮": "more", "⋯": "more",
	"<": "back", "‹": "back", "←": "back", ">": "next", "›": "next", "→": "next", "↑": "up", "▲": "up", "↓": "down", "▼": "down",
}

// opposites names each meaning by any of its words.
const opposites = `enable/disable enable/close open/close show/hide expand/collapse play/pause start/stop play/stop add/delete
	signin/signout upload/download import/export buy/sell deposit/withdraw undo/redo increase/decrease lock/unlock on/off in/out
	subscribe/unsubscribe connect/disconnect bind/unbind light/dark up/down left/right ascending/descending male/female
	income/expense online/offline high/low to/from new/old first/last min/max public/private more/less yes/no allow/block
	join/leave save/discard delete/restore send/receive include/exclude win/lose start/end oldest/newest before/after
	departure/arrival credit/debit plus/minus true/false`

// A word with one of these prefixes undoes the bare word; with one of these suffixes it is done already.
var (
	undoingPrefixes = []string{"un", "dis", "de", "non", "in", "anti"}
	stateSuffixes   = []string{"d", "ed", "ing"}
)
