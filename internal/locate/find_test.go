package locate

import (
	"cmp"
	"strings"
	"testing"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/screen/screentest"
)

// names gives each match by its title, which the outlines use as a tag, or else by its id or its line.
func names(matches []Match) string {
	var all []string
	for _, m := range matches {
		all = append(all, cmp.Or(m.Element.Title, m.Element.ID, m.Element.Line()))
	}
	return strings.Join(all, " ")
}

func say(description string) flow.Target { return flow.Target{Description: description} }

func wantFound(t *testing.T, s *screen.Snapshot, purpose Purpose, target flow.Target, want string) {
	t.Helper()
	if got := names(Finder{}.Find(s, target, purpose).Matches); got != want {
		t.Errorf("%s finds %q, want %q", target, got, want)
	}
}

// wantDescribed checks what each description finds; "" is a miss.
func wantDescribed(t *testing.T, s *screen.Snapshot, purpose Purpose, wants map[string]string) {
	t.Helper()
	for description, want := range wants {
		wantFound(t, s, purpose, say(description), want)
	}
}

const signIn = `
Toolbar 0,0,400,60
  ImageButton 0,0,60,60 clickable #go_back
  TextView 70,10,200,40 "Sign in"
TextView 20,80,100,30 "Name"
EditText 20,110,360,40 clickable #name
EditText 20,170,360,40 clickable #search hint="Search"
Switch 20,230,360,40 clickable #remember "Remember me"
Button 20,290,360,40 clickable #submit "SIGN IN"
Button 20,350,360,40 clickable #guest "Continue as guest"
Button 20,410,100,40 clickable #add "Add"
Button 140,410,100,40 clickable #copy "Copy"
TextView 20,470,360,30 clickable #terms "Terms of use"
Button 20,520,360,40 clickable #end "The End"`

func TestDescriptionsInEnglish(t *testing.T) {
	s := screentest.Android(t, signIn)
	wantDescribed(t, s, Touch, map[string]string{
		"Sign in": "submit", "ｓｉｇｎ\u00a0in": "submit", "the Sign in button": "submit", `the "Sign in" button`: "submit",
		"button “Sign in”": "submit", "the Terms of use link": "terms", "The End": "end", "go back button": "go_back",
		"the switch": "remember", "the Remember me checkbox": "remember", "the second field": "search", "the last button": "end",
		"Sign in page -> Add": "add", "Add on the Sign in screen": "add", "the button to the right of Add": "copy",
		"the field below Remember me": "", "the button below Remember me": "submit", "the Copy link": "copy",

		// A near miss is a miss.
		"Continue": "", "Sign": "", "submit": "", "Add card": "", "Copy link": "", "Last name": "", "the first name field": "",
		"Switch": "", "Menu": "", "the menu": "", "the first item": "", "the Search button": "", "\u200b": "",
		"Terms of use page -> Add": "", "Add on the Copy page": "",
	})
	wantDescribed(t, s, Fill, map[string]string{"Name": "name", "the Search box": "search", "Sign in": ""})
}

func TestDescriptionsInChinese(t *testing.T) {
	s := screentest.IOS(t, `
NavigationBar 0,40,400,44 #登录
  StaticText 170,50,60,24 "登录"
StaticText 20,120,80,30 "用户名："
TextField 110,115,270,40 #user
StaticText 20,180,80,30 "密码"
SecureTextField 110,175,270,40 #password
Switch 320,240,50,30 #remember "记住我" value=0
Button 20,300,360,44 #submit "登 录"
Button 20,360,160,44 #mine "我的订单"
Button 220,360,160,44 #other "其他方式"
Button 20,420,160,44 #third "方登录"`)
	wantDescribed(t, s, Touch, map[string]string{
		"登录": "submit", "登录按钮": "submit", "“登录”按钮": "submit", "「登录」": "submit", "登录页->登录按钮": "submit",
		"登录页上的登录按钮": "submit", "我的订单": "mine", "我的订单右边的按钮": "other", "记住我开关": "remember", "开关": "remember",
		"第二个输入框": "password", "第1个输入框": "user", "最后一个按钮": "third", "用户名后面的输入框": "user",
		"注册页->登录按钮": "", "其他": "", "第三方登录": "", "菜单": "", "账号输入框": "",
	})
	wantDescribed(t, s, Fill, map[string]string{"用户名输入框": "user", "密码框": "password", "输入框": "user password"})
}

func TestSynonyms(t *testing.T) {
	s := screentest.Android(t, `
EditText 20,100,360,40 clickable #user hint="请输入用户名"
Button 20,160,360,40 clickable #login "Log in"
Button 20,220,360,40 clickable #basket "Basket"
Button 20,280,360,40 clickable #shopping "Shopping cart"
Button 20,340,360,40 clickable #bag "Tote"
TextView 20,400,360,40 "Preferences"`)
	finder := Finder{Synonyms: [][]string{{"Bag", "Tote"}}}
	for description, want := range map[string]string{
		"账号输入框": "user", "the Sign in button": "login", "Bag": "bag",
		"Cart": "", "Settings": "", "Sign out": "",
	} {
		if got := names(finder.FindSynonym(s, say(description), Touch).Matches); got != want {
			t.Errorf("%s finds %q, want %q", description, got, want)
		}
	}
	if got := finder.FindSynonym(s, flow.Target{Label: "Sign in"}, Touch); got.Matches != nil {
		t.Errorf("a label took the synonym %q", got.Synonym)
	}
}

const basket = `
RecyclerView 0,100,400,300
  LinearLayout 0,100,400,60
    TextView 10,110,200,40 "Apples"
    Button 300,110,90,40 clickable "Remove" tooltip-text=apples
  LinearLayout 0,160,400,60
    TextView 10,170,200,40 "Pears"
  LinearLayout 0,220,400,60
    TextView 10,230,200,40 "Plums"
    Button 300,230,90,40 clickable "Remove" tooltip-text=plums`

func TestIndexRelationsAndTies(t *testing.T) {
	s := screentest.Android(t, basket)
	wantDescribed(t, s, Touch, map[string]string{
		"Remove": "apples plums", "the first Remove": "apples", "the 2nd Remove button": "plums", "the third Remove": "",
		"Remove next to Plums": "plums", "Remove next to Pears": "", "Remove above Pears": "apples", "Remove below Pears": "plums",
		"Remove in the Plums row": "plums", "Plums -> Remove": "plums", "Plums所在行的Remove按钮": "plums", "Remove in Plum": "",
		"Remove in the third row": "plums", "Remove in the second row": "", "最后一行的Remove": "plums", "第一行的按钮": "apples",
		"Remove in the dialog": "",
	})
	for index, want := range []string{"apples", "plums", ""} {
		wantFound(t, s, Touch, flow.Target{Label: "Remove", Index: &index}, want)
	}
}

func TestWhatCannotBeReachedDoesNotTie(t *testing.T) {
	s := screentest.IOS(t, `
Button 20,100,100,40 #page "Delete"
Alert 50,300,300,160 "Delete"
  StaticText 70,310,260,30 "Delete"
  Button 50,410,150,50 #keep "Keep"
  Button 200,410,150,50 #confirm "Delete"`)
	wantDescribed(t, s, Touch, map[string]string{
		"Delete": "confirm", "the first Delete": "confirm", "the Delete button in the dialog": "confirm", "弹窗上的Keep按钮": "keep",
	})
}

func TestATextReportedTwiceIsNoTie(t *testing.T) {
	s := screentest.IOS(t, `
StaticText 20,100,100,40 "Total"
StaticText 20,100,100,40 "Total"`)
	wantFound(t, s, Read, say("Total"), `text "Total"`)
}

func TestARowAndItsSwitch(t *testing.T) {
	s := screentest.Android(t, `
LinearLayout 0,100,400,60 clickable #row
  TextView 10,110,200,40 "Wi-Fi"
  Switch 320,110,70,40 clickable #toggle`)
	wantDescribed(t, s, Touch, map[string]string{"Wi-Fi": "row", "the Wi-Fi switch": "toggle"})
	wantDescribed(t, s, Choose, map[string]string{"Wi-Fi": "toggle"})
}

func TestAMissSaysWhy(t *testing.T) {
	page := screentest.Whole(t, `
heading 20,20,200,40 "Checkout"
button 20,100,200,40 clickable "Continue as guest"
button 20,160,200,40 clickable "Pay"
div 0,150,400,60 opaque pinned
  span 20,160,200,40 "We use cookies"
span 20,300,200,40 hidden "Secret"
button 20,3000,200,40 clickable "Finish"`)
	for description, want := range map[string]string{
		"Continue":          `"Continue" is not on the screen. button "Continue as guest" at [20,100][220,140]`,
		"Pay":               `"Pay" is covered by a layer with the text "We use cookies".`,
		"Secret":            `"Secret" is present but hidden.`,
		"Finish":            `"Finish" is present but off screen.`,
		"Cart page->Finish": `This is not the screen "Cart page". A screen titled "Checkout" with 1 button and 1 text.`,
	} {
		reason, candidates := Finder{}.Miss(page, say(description), Touch)
		if got := strings.Join(append([]string{reason}, candidates...), " "); got != want {
			t.Errorf("%s:\n got %s\nwant %s", description, got, want)
		}
	}
}

func TestATieListsEachCandidateWithItsRow(t *testing.T) {
	s := screentest.Android(t, basket)
	got := strings.Join(List(s, Finder{}.Find(s, say("Remove"), Touch).Matches), "; ")
	if want := `button "Remove" in "Apples" at [300,110][390,150]; button "Remove" in "Plums" at [300,230][390,270]`; got != want {
		t.Errorf("got %s", got)
	}
}
