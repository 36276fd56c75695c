package guided

import (
	"strings"
	"sync"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/words"
)

// sense is what a word does in a sentence. A word with none names something in the app.
type sense uint64

const (
	filler    sense = 1 << iota // names nothing
	joint                       // may part two clauses
	sequel                      // always parts two clauses
	verb                        // may start an action
	leads                       // a verb that only says to go to a thing or touch it
	types                       // asks for a field to be filled
	submits                     // asks for a form to be filled and sent
	commits                     // changes the app's data
	turnsOn                     //
	turnsOff                    //
	gesture                     // names one of the gestures
	checks                      // starts a check
	links                       // joins a thing to what is said of it
	shows                       // says that a thing is on screen
	contains                    // says that a text is part of a longer one
	denies                      //
	persists                    // says that a thing is as it was
	compares                    // says what no plain sight of a text can prove
	place                       // says that the thing named is a screen
	setting                     // comes before the place where a thing is
	describes                   // says what kind of text is meant, and is not the text
	kind                        // a type of control
	refers                      // stands for something said before
	counts                      // says how many, or how often
	ordinal                     // says which row
	spoils                      // asks for a value that is not the right one
	branches                    // makes a clause depend on something
	precedes                    // says that what stands beside it comes first
	explains                    // gives a reason or a circumstance
	relates                     // starts a relative clause
	quoted                      // stood in quotes
	literal                     // quoted, a variable, or holds a digit
)

func (s sense) has(wanted sense) bool { return s&wanted != 0 }

// vocabulary gives phrases with commas between them. A phrase in several rows has all their senses.
var vocabulary = []struct {
	sense   sense
	phrases string
}{
	{filler, "the,a,an,please,my,your,our,its,their,this,that,these,i,we,you,me,to,into,onto,of,for,with,as,by,about," +
		"using,via,there,here,now,again,just,also,can,be,been,want,need,let's,like,would,up,down,exactly,called,named,titled,labelled,labeled," +
		"saying,described,headed,app,turned,switched,already,one,some,new," +
		"请,把,将,给,帮我,我,的,了,一下,到,从,用,使用,一个,一条,已,已经,被,状态,处于,能,可以,先,名为,再次,重新,掉,一次,下,以"},
	{filler | setting, "in,on,at,from,among,inside,在,里,里面,中,上"},
	{filler | refers, "it,them,that one,这个,那个,它,它们,该"},
	{filler | kind, "button,link,tab,field,box,checkbox,switch,toggle,icon,option,menu,section,entry,item,row,bar,list,dialog," +
		"按钮,链接,输入框,框,开关,图标,选项,菜单,标签,列表,入口,对话框"},
	{filler | joint, "and,并,并且,且,和,以及"},
	{filler | sequel, "then,after that,afterwards,finally,然后,接着,随后,再,最后"},
	{filler | sequel | precedes, "后,之后,以后"},
	{precedes, "after,once"},
	{filler | explains, "so,because,since,being,therefore,所以,因此,因为,由于"},
	{filler | relates, "who,which,whose,where,what"},
	{filler | verb | leads, "tap,click,press,hit,touch,open,go,go over,head,head over,navigate,get,browse,visit,select,choose,pick,view,look at," +
		"take me,bring up,show me,expand,switch to,find,follow,read,explore,look through,have a look at,carry on,找到,选,看,看一下,点击,点,点开,按下,单击,打开,进入,前往,去,跳转到,切换到,切到,选择,查看,看看,展开"},
	{filler | verb, "use,turn,switch,toggle,make,try,切换"},
	{verb, "add,save,submit,delete,remove,buy,pay,close,cancel,confirm,accept,agree,dismiss,edit,continue,check out,checkout,place,share," +
		"log out,sign out,finish,start,restart,relaunch,sort,filter,clear,increase,decrease,raise,lower,apply,mark,post,reply,reopen,leave,wait," +
		"添加,加入,保存,提交,删除,删掉,移除,购买,支付,付款,下单,结算,取消,确认,同意,编辑,退出登录,退出,关闭,重启,清空,增加,减少,排序,筛选,收藏,发表,回复,等待,更换,换,触发"},
	{filler | verb | types, "type,enter,fill,fill in,fill out,input,write,put,set,change,correct,输入,填,写,填写,填入,填上,改为,改成,设为,设置为"},
	{verb | submits, "search,look up,look for,log in,sign in,login,sign up,register,create,rename,send,搜索,搜,查找,登录,注册,创建,新建,发送"},
	{commits, "add,save,submit,log in,sign in,login,添加,加入,保存,提交,登录"},
	{verb | turnsOn, "turn on,switch on,toggle on,enable,tick,开启,启用,勾选,勾上,打开"},
	{verb | turnsOff, "turn off,switch off,toggle off,disable,untick,uncheck,关闭,关掉,关上,禁用,停用,取消勾选"},
	{turnsOn, "enabled,checked,ticked,selected,选中,可用"},
	{turnsOff, "off,disabled,unchecked,unticked,未选中,未勾选,不可用"},
	{checks, "check,verify,ensure,make sure,confirm that,expect,expected,assert,see that,预期,期望,验证,检查,确保,校验,断言"},
	{checks | links, "should,must,应该,应当,应,要有"},
	{links, "is,are,am,was,were,has,have,holds,does,do,equals,is set to,becomes,是,为,有,等于,变为,变成"},
	{links | persists, "stays,remains,保持"},
	{filler | persists, "still,仍,仍然,依然,还是"},
	{links | shows, "shown,shows,show,displayed,displays,visible,appears,appear,see,present,listed,lists,says,say,reads,pops up,pop up,弹出," +
		"显示,看到,看见,出现,可见,存在"},
	{links | shows | contains, "contains,contain,includes,include,mentions,starts with,begins with,ends with,包含,含有"},
	{links | denies, "not,no,never,no longer,isn't,aren't,doesn't,don't,cannot,can't,gone,disappear,disappears,disappeared,vanish,vanishes,go away,drop out,hidden,absent," +
		"不再,不显示,不存在,看不到,不可见,没有,消失,不见,不会,不是,不在,不能,不要,未显示,未出现"},
	{checks | links | denies, "shouldn't,不应,不应该"},
	{compares, "over,under,more,less,fewer,than,above,below,before,after,only,lacks,missing,or,either,except,but,without,changed,changes,different," +
		"大于,小于,超过,多于,少于,上方,下方,上面,下面,前面,后面,之前,只有,或,或者,除了,变了,变化,改变"},
	{filler | place, "page,screen,页面,界面,页"},
	{filler | describes, "message,text,toast,heading,title,label,notice,banner,words,提示,文字,文本,标题,字样"},
	{counts, "two,three,four,five,six,seven,eight,nine,ten,twice,times,all,every,each,both,两,两次,三次,所有,全部,每个"},
	{ordinal, "first,second,third,最前面,第一,第二,第三"},
	{spoils, "wrong,incorrect,invalid,bad,错误,错,无效"},
	{branches, "if,unless,whether,otherwise,如果,若,否则,除非,是否"},
	// These only keep a shorter phrase from being found inside a name.
	{0, "验证码,用户,应用,通用,常用,信用,费用,中心,中文,中国,上传,上海,在线,我的,首页,主页,签到,点赞,热点,地点,申请,邀请,有效,使用条款," +
		"响应,对应,供应,反应,相应,适应,感应,后台,售后,稍后,下载,下一步,下一页,下拉,线下,选项卡,单选,复选,多选,看板,写作"},
}

// gestures are the phrases that ask for an action other than a tap.
var gestures = map[flow.Action]string{
	flow.Back:         "back,go back,come back,return,返回,回到,后退",
	flow.LongPress:    "long press,long-press,press and hold,长按",
	flow.DoubleTap:    "double tap,double-tap,double click,double-click,双击",
	flow.Press:        "press enter,hit enter,press return,回车,按回车,按回车键",
	flow.Scroll:       "scroll,滚动,向下滚动,向上滚动",
	flow.Swipe:        "swipe,滑动",
	flow.HideKeyboard: "hide the keyboard,close the keyboard,dismiss the keyboard,收起键盘,隐藏键盘",
}

// numbers gives what the words for a row or a repetition stand for.
var numbers = map[int]string{1: "first,第一,最前面", 2: "second,第二,twice,两次", 3: "third,第三,three times,三次", 4: "four times,四次", 5: "five times,五次"}

// meaning is all that the lexicon knows of a phrase.
type meaning struct {
	sense   sense
	gesture flow.Action
	number  int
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
	add("three times,four times,five times,四次,五次", meaning{sense: counts})
	for number, phrases := range numbers {
		add(phrases, meaning{number: number})
	}
	return known
})

func phraseKey(phrase string) string { return strings.Join(words.Split(phrase), " ") }

// sameVerbs are verbs that a sentence and a button use for one deed. Package locate has the synonyms of labels.
var sameVerbs = [][]string{
	{"search", "look up", "look for", "find"}, {"delete", "remove"}, {"create", "new"}, {"send", "submit"},
	{"添加", "加入"}, {"删除", "删掉", "移除"}, {"搜索", "搜", "查找"}, {"创建", "新建"}, {"发送", "提交"},
}
