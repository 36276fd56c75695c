package flow

// The direct forms, tried in order. docs/sentences.md lists them for people.

func englishChecks() []sentenceForm {
	const (
		check  = `(?:check|verify|assert|ensure|confirm|make sure)(?: that)? `
		shown  = `(?:shown|visible|displayed|present)(?: on (?:the )?(?:screen|page))?`
		is     = ` (?:is|are)(?P<not>n['’]t| not| no longer)? `
		should = ` (?:should|must)(?P<not>n['’]t| not| no longer)? be `
		gone   = ` (?P<not>(?:is|are) (?:gone|hidden|absent)|(?:has|have) (?:disappeared|gone)|disappears|does(?:n['’]t| not) appear)`
		state  = `(?:turned |switched )?(?P<state>enabled|disabled|on|off|checked|unchecked|ticked|unticked|selected|focused)`
		screen = `(?:the )?<name> (?:screen|page)`
	)
	return []sentenceForm{
		{check + `(?:I am|we are|you are|the (?:app|user) is) on (?:` + screen + `|(?:the )?(?:screen|page) <name>)`, seesScreen},
		{check + screen + ` is (?:open|` + shown + `)`, seesScreen},
		{check + `the (?:screen|page) (?:shows|displays|(?P<not>does(?:n['’]t| not)) (?:show|display)) <target>`, sees},
		{check + `<target>(?:` + is + shown + `|` + gone + `| appears)`, sees},
		{check + `<target>` + is + state, seesState},
		{check + `<target> has (?:the )?value <value>`, seesValue},
		{check + `the value of <target> is <value>`, seesValue},
		{check + `<target> is empty`, onlyIf(fieldWord, seesValue)},
		{`(?:(?:I|we|you|the user) )?should(?P<not>n['’]t| not| no longer)? see <target>`, sees},
		{`<quoted>(?:` + is + `|` + should + `)` + shown, sees},
		{`<quoted>` + should + state, seesState},
		{`wait (?:for|until) (?:the )?network (?:is |to be )?idle`, waitsForNetwork},
		{`wait (?:until|for) <target>(?:` + is + shown + `|` + gone + `| appears)`, waits},
		{`wait for <target> to (?:appear|show|be ` + shown + `|(?P<not>disappear|go away|be (?:gone|hidden)))`, waits},
		{`wait for <quoted>`, waits},
	}
}

func englishActions() []sentenceForm {
	const (
		on      = `(?: (?-i:on))?:? ` // "On" with a capital starts a label
		onOrOff = `(?:on|(?P<off>off))`
	)
	return []sentenceForm{
		{`(?:(?:go|navigate|press) )?back|go back to the previous (?:screen|page)`, does(Back)},
		{`(?:press|hit) (?:the )?(?P<key>enter|return|backspace|tab|escape|esc|space)`, presses},
		{`(?:press|hit|tap) (?:the )?(?P<key>\w+)(?: arrow)? key`, presses},
		{`(?:hide|dismiss|close) (?:the )?keyboard`, does(HideKeyboard)},
		{`(?:restart|relaunch|reopen|launch|start|open) (?:the )?app(?:lication)?`, restarts},
		{`(?:(?:take|capture) (?:a )?)?screenshot(?: (?:named|called) <name>)?`, takesScreenshot},
		{`double(?:-| )?(?:tap|click)` + on + `<target>`, does(DoubleTap)},
		{`(?:long(?:-| )?(?:press|tap|click)|(?:press|tap|touch) and hold)` + on + `<target>`, does(LongPress)},
		{`press (?P<target>home|up|down|left|right)`, maybe(does(Tap))},
		{`(?:tap|click|press)` + on + `<target>`, does(Tap)},
		{`(?:type|enter|input|fill in|fill) <value> (?:in to|into|in) <target>`, types},
		{`fill(?: in| out)? <target> with <value>`, types},
		{`in <target>,? (?:type|enter|input) <value>`, types},
		{`(?:type|input) <value>`, types},
		{`(?:clear|empty) <target>`, surelyIf(fieldWord, types)},
		{`(?:turn|switch|toggle) ` + onOrOff + ` <target>`, switches},
		{`(?:turn|switch|toggle|set) <target> (?:to )?` + onOrOff, unless(goesSomewhere, switches)},
		{`(?:enable|(?P<off>disable)) <target>`, surelyIf(switchWord, switches)},
		{`(?:tick|(?P<off>untick|uncheck)) <target>`, switches},
		{`check <target>`, onlyIf(switchWord, switches)},
		{`(?:select|choose|pick) <name> (?:from|in) <target>`, selects},
		{`scroll <way>(?: (?:in|on) <target>)?`, does(Scroll)},
		{`scroll(?: <way>)? (?:to <target>|until <target> (?:is (?:shown|visible)|appears))`, scrollsTo},
		{`swipe <way>(?: (?:on|in) <target>)?`, does(Swipe)},
		{`swipe <target> (?:to the )?<way>`, does(Swipe)},
		{`(?:open|visit|go to|navigate to)(?: the)?(?: url| link| deep link)? <url>`, opens},
		{`(?:open|go to|select|choose) <target>`, maybe(does(Tap))},
		{`wait for <target>`, waits},
	}
}

func chineseChecks() []sentenceForm {
	const (
		check  = `(?:检查|验证|校验|确认|确保|断言)~`
		page   = `(?:(?:当前)?(?:页面|屏幕|界面)[上中]?)?`
		should = `应[该当]?`
		state  = `(?:[是为]|处于)?(?:已|(?P<not>未|不|没有?))?被?(?P<state>开启|打开|关闭|勾选|选中|可用|可点击|禁用)(?:状态|的)?`
		screen = `(?:在|位于|处于|进入了?|跳转[到至])~<name>~(?:页面|界面)`
	)
	return []sentenceForm{
		{`(?:` + check + `|` + should + `)(?:当前|已经?)?` + screen, seesScreen},
		{page + `(?:(?P<not>不)?` + should + `(?:能|可以)?(?:看到|看见|显示|出现)|` + should + `(?P<not>看不到|看不见|不显示))~<target>`, sees},
		{check + page + `(?:(?:能|可以)?(?:看到|显示|出现)了?|(?P<not>看不到|不显示|未显示|没有显示|没有出现|未出现))~<target>`, sees},
		{check + `<target>~(?:(?:已|(?P<not>不|未|没有))?(?:显示|可见|出现|存在)|(?P<not>已?消失))`, sees},
		{`<quoted>~(?P<not>不)?` + should + `(?:显示|可见|出现)`, sees},
		{check + `<target>~的值(?:` + should + `)?(?:[是为]|等于)~<value>`, seesValue},
		{`<target>~的值` + should + `(?:[是为]|等于)~<value>`, seesValue},
		{check + `<target>~为空`, onlyIf(fieldWord, seesValue)},
		{check + `<target>~(?:` + should + `)?` + state, onlyIf(properName, seesState)},
		{`<target>~` + should + state, onlyIf(properName, seesState)},
		{`等待网络空闲`, waitsForNetwork},
		{`等(?:待|到)~<target>~(?:出现|显示|(?P<not>消失))`, waits},
		{`等待~<quoted>`, waits},
	}
}

func chineseActions() []sentenceForm {
	const (
		enter  = `(?:输入|填写|填入|键入)`
		within = `(?:[中里内]|里面)?`
		toward = `[向往]<way>`
	)
	return []sentenceForm{
		{`(?:返回|回到)(?:上一?[页级步]|上一个页面)|返回|后退|按下?返回键`, does(Back)},
		{`(?:按下?|敲)~(?P<key>回车|退格|空格|[a-z]+)~键|(?:按下?|敲)?~(?P<key>回车)|按下?~(?P<key>enter|tab|esc)`, presses},
		{`(?:收起|隐藏|关闭)软?键盘`, does(HideKeyboard)},
		{`(?:重启|重新启动|重新打开|启动|打开)~(?:应用|app)`, restarts},
		{`截个?[图屏](?:~(?P<value>` + quotation + `))?`, takesScreenshot},
		{`双击~<target>`, does(DoubleTap)},
		{`长按~<target>`, does(LongPress)},
		{`(?:点击一下|点击|单击|点一下|轻点|点按|按下)~<target>`, does(Tap)},
		{`[在向往]~<target>~` + within + enter + `~<value>`, types},
		{`(?:` + enter + `~<value>~[到至]|[把将]~<value>~` + enter + `到?)~<target>` + within, types},
		{enter + `~<value>`, types},
		{enter + `~<target>~为?~(?P<value>` + quotation + `|\$\{[\pL\d_]+\})`, types},
		{`<target>~` + within + enter + `~<value>`, surelyIf(fieldWord, types)},
		{`(?:清空|清除)~<target>`, surelyIf(fieldWord, types)},
		{`(?:(?P<off>取消)勾选|勾选)~<target>`, switches},
		{`(?:打开|访问|跳转到)(?:链接|网址)?~<url>`, opens},
		{`(?:打开|开启|(?P<off>关闭|关掉))~<target>`, onlyIf(switchWord, switches)},
		{`[把将]~<target>~(?:打开|开启|(?P<off>关闭|关掉))`, surelyIf(switchWord, switches)},
		{`(?:开启|(?P<off>关闭|关掉))~<target>`, maybe(switches)},
		{`[在从]~<target>~` + within + `选择~<name>`, selects},
		{`(?:在~<target>~[上中里]?)?` + toward + `滚动(?:页面|屏幕)?`, does(Scroll)},
		{`(?:(?:` + toward + `)?滚动|滑动)[到至]~<target>`, scrollsTo},
		{`(?:在~<target>~[上中里]?)?` + toward + `滑动?(?:页面|屏幕)?|<way>滑`, does(Swipe)},
		{`(?:` + toward + `滑动|<way>滑)~<target>`, maybe(does(Swipe))},
		{`(?:打开|进入|选择)~<target>`, maybe(does(Tap))},
		{`等待~<target>`, waits},
	}
}
