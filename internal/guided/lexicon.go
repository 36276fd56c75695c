package guided

import (
	"slices"
	"strings"
	"sync"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/words"
)

// sense is what a word does in a sentence. A word with none names something in the app.
type sense uint32

const (
	filler    sense = 1 << iota // names nothing
	joint                       // may part two clauses
	sequel                      // always parts two clauses
	verb                        // may start an action
	types                       // asks for a field to be filled
	submits                     // asks for text to be typed and then sent
	commits                     // changes the app's data
	turnsOn                     //
	turnsOff                    //
	gesture                     // names one of the gestures
	direction                   //
	checks                      // starts a check
	links                       // joins a thing to what is said of it
	shows                       // says that a thing is on screen
	contains                    // says that a text is part of a longer one
	denies                      //
	place                       // says that the thing named is a screen
	describes                   // says that the words beside it describe a text and are not the text
	kind                        // a type of control
	leadsIn                     // comes before a value
	counts                      // a number in words
	hedges                      // makes a clause depend on something, or excepts something
	quoted                      // stood in quotes
	literal                     // quoted, a variable, or holds a digit
)

func (s sense) has(wanted sense) bool { return s&wanted != 0 }

// vocabulary gives phrases with commas between them. A phrase in several rows has all their senses.
var vocabulary = []struct {
	sense   sense
	phrases string
}{
	{filler, "the,a,an,please,my,your,our,its,their,it,this,that,these,i,we,you,me,to,into,in,on,onto,at,of,from,for,with,as,by," +
		"using,via,there,here,now,again,just,also,still,can,be,been,want,need,let's,like,would,up,exactly,called,named,labelled,labeled," +
		"app,turned,switched," +
		"请,把,将,给,帮我,我,的,了,一下,在,到,从,用,使用,里,里面,中,上,一个,这个,那个,它,已,已经,被,状态,处于,能,可以,先"},
	{filler | kind, "button,link,tab,field,box,checkbox,switch,toggle,icon,option,menu,section,entry,item,row,bar,list," +
		"按钮,链接,输入框,框,开关,图标,选项,菜单,标签,列表,入口"},
	{filler | joint, "and,并,并且,且,和,以及"},
	{filler | sequel, "then,after that,afterwards,finally,然后,接着,随后,之后,再,最后"},
	{filler | verb, "tap,click,press,hit,touch,open,go,go over,head,head over,navigate,get,browse,visit,select,choose,pick,view,look at,take me,bring up,show me,expand," +
		"use,turn,switch,toggle,点击,点,点开,按下,单击,打开,进入,前往,去,跳转到,切换到,选择,查看,看看,展开"},
	{verb, "add,save,submit,delete,remove,buy,pay,close,cancel,confirm,accept,agree,dismiss,edit,continue,check out,checkout,place,share," +
		"log out,sign out,find,finish,start,sort,clear,添加,加入,保存,提交,删除,删掉,购买,支付,结算,取消,确认,同意,编辑,退出登录,找到,关闭"},
	{verb | types, "type,enter,fill,fill in,fill out,input,write,put,set,change,输入,填写,填入,填上,改为,改成,设为,设置为"},
	{verb | submits, "search,look up,look for,log in,sign in,login,sign up,register,create,rename,send,搜索,搜,查找,登录,注册,创建,新建,发送"},
	{commits, "add,save,log in,sign in,login,添加,加入,保存,登录"},
	{verb | turnsOn, "turn on,switch on,toggle on,enable,tick,开启,启用,勾选,勾上,打开"},
	{verb | turnsOff, "turn off,switch off,toggle off,disable,untick,uncheck,关闭,关掉,关上,禁用,停用,取消勾选"},
	{turnsOn, "enabled,checked,ticked"},
	{turnsOff, "off,disabled,unchecked,unticked"},
	{checks, "check,verify,ensure,make sure,confirm that,expect,assert,see that,验证,检查,确保,校验,断言"},
	{checks | links, "should,must,应该,应当"},
	{links, "is,are,am,was,were,has,have,holds,does,do,equals,is set to,becomes,stays,remains,是,为,有,等于,变为,变成"},
	{links | shows, "shown,shows,show,displayed,displays,visible,appears,appear,see,present,listed,says,reads,显示,看到,看见,出现,可见,存在"},
	{links | shows | contains, "contains,contain,includes,include,mentions,包含,含有"},
	{links | denies, "not,no,never,no longer,isn't,aren't,doesn't,don't,cannot,can't,gone,disappears,disappeared,hidden,absent," +
		"不再,不显示,不存在,看不到,不可见,没有,消失,不见,不会,不是,不在,不能,不要,未显示,未出现"},
	{checks | links | denies, "shouldn't,不应,不应该"},
	{filler | place, "page,screen,页面,界面,页"},
	{filler | describes, "message,text,toast,heading,title,label,notice,banner,提示,文字,文本,标题"},
	{leadsIn, "as,with,for,to,用,使用"},
	{counts, "two,three,four,five,six,seven,eight,nine,ten,twice,times,all,every,each,both,两,两次,三次,所有,全部,每个"},
	{hedges, "if,unless,whether,or,either,until,without,except,but,instead,otherwise,before,after,如果,若,或,或者,否则,除非,除了,直到,是否,之前"},
	// These only keep a shorter phrase from being found inside a name.
	{0, "验证码,用户,应用,通用,常用,信用,费用,中心,中文,中国,上传,上海,在线,我的,首页,主页,签到,点赞,热点,地点,申请,邀请,有效,使用条款"},
}

// gestures are the phrases that ask for an action other than a tap.
var gestures = map[flow.Action]string{
	flow.Back:         "back,go back,return,返回,回到,后退",
	flow.LongPress:    "long press,long-press,press and hold,长按",
	flow.DoubleTap:    "double tap,double-tap,double click,double-click,双击",
	flow.Press:        "press enter,hit enter,press return,回车,按回车,按回车键",
	flow.Scroll:       "scroll,滚动",
	flow.Swipe:        "swipe,滑动",
	flow.HideKeyboard: "hide the keyboard,close the keyboard,dismiss the keyboard,收起键盘,隐藏键盘",
}

var directions = map[string]string{flow.Up: "up,向上", flow.Down: "down,向下", flow.Left: "left,向左", flow.Right: "right,向右"}

// meaning is all that the lexicon knows of a phrase.
type meaning struct {
	sense   sense
	gesture flow.Action
	way     string
}

const longestPhrase = 4 // in words

// lexicon is keyed by phraseKey.
var lexicon = sync.OnceValue(func() map[string]meaning {
	known := map[string]meaning{}
	add := func(phrases string, m meaning) {
		for phrase := range strings.SplitSeq(phrases, ",") {
			m := m
			m.sense |= known[phraseKey(phrase)].sense
			known[phraseKey(phrase)] = m
		}
	}
	for _, row := range vocabulary {
		add(row.phrases, meaning{sense: row.sense})
	}
	for action, phrases := range gestures {
		add(phrases, meaning{sense: verb | gesture, gesture: action})
	}
	for way, phrases := range directions {
		add(phrases, meaning{sense: direction, way: way})
	}
	return known
})

func phraseKey(phrase string) string { return strings.Join(words.Split(phrase), " ") }

// alike are words that a sentence and a label use for one thing.
var alike = [][]string{
	{"log in", "sign in", "login"}, {"log out", "sign out", "logout"}, {"sign up", "register"}, {"check out", "checkout"},
	{"search", "look up", "look for"}, {"delete", "remove"}, {"cart", "basket"},
	{"添加", "加入"}, {"删除", "删掉", "移除"}, {"搜索", "搜", "查找"}, {"确认", "确定"},
}

// says reports whether a label holds a word, its plural or singular, or a word alike.
func says(label, word string) bool {
	word = words.Fold(word)
	forms := []string{word, word + "s", strings.TrimSuffix(word, "s")}
	for _, group := range alike {
		if slices.Contains(group, word) {
			forms = group
		}
	}
	return holdsAny(label, forms...)
}

func holdsAny(text string, phrases ...string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return words.Within(text, phrase) })
}

// reverses reports whether a label undoes what it names, as "Don't save" does, and the clause does not.
func reverses(label, clause string) bool {
	return slices.ContainsFunc([]string{"not", "don't", "no", "never", "cancel", "undo", "不", "取消", "撤销"}, func(word string) bool {
		return words.Within(label, word) && !words.Within(clause, word)
	})
}

// agrees reports whether a label says yes to a dialog.
func agrees(label string) bool {
	return !reverses(label, "") && holdsAny(label, "ok", "yes", "confirm", "continue", "确定", "确认", "是", "好", "继续")
}
