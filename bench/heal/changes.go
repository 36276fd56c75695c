package main

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"unicode"

	"github.com/artemis/artemis/internal/lock"
	"github.com/artemis/artemis/internal/screen"
	"github.com/artemis/artemis/internal/words"
)

// change is one kind of mutation. apply reports whether it suits the target.
type change struct {
	name  string
	apply func(*mutant) bool
}

// noise is what any release may do to a screen.
var noise = []change{
	{"ids in another style", restyleIDs},
	{"class changed", changeClass},
	{"new wrapper", wrap},
	{"another screen size", resize},
}

var harmless = slices.Concat(noise, []change{
	{"id renamed", renameID},
	{"all ids obfuscated", obfuscateIDs},
	{"label restyled", restyleLabel},
	{"label reworded", reword},
	{"moved among its siblings", move},
	{"another language", translate},
})

var regressions = []change{
	{"removed", func(m *mutant) bool { m.remove(m.target); return true }},
	{"removed, and the gap closed", func(m *mutant) bool { m.closeUp(m.target); return true }},
	{"swapped for another control", func(m *mutant) bool { return swap(m, false) }},
	{"opposite meaning", oppose},
	{"wider or narrower meaning", rescope},
	{"its row removed", removeRow},
	{"another row in its place", replaceRow},
}

// reusedID is a regression that no screen can tell from a relabelling; only the step's effect can.
var reusedID = change{"another control under the same id", func(m *mutant) bool { return m.source.ID != "" && swap(m, true) }}

func restyleIDs(m *mutant) bool {
	joint := pick(m, "", "-", ".")
	walk(func(n *screen.Node) {
		parts := strings.Split(n.ID, "_")
		for i, part := range parts {
			if joint == "" && i > 0 && part != "" {
				parts[i] = strings.ToUpper(part[:1]) + part[1:]
			}
		}
		n.ID = strings.Join(parts, joint)
	}, m.tree.Roots...)
	return strings.Contains(m.source.ID, "_")
}

func changeClass(m *mutant) bool {
	if m.target.Class = "Material" + m.target.Class; m.source.Role == screen.Button {
		m.target.Role = pick(m, screen.Button, screen.Link)
	}
	return true
}

func wrap(m *mutant) bool {
	list, place := m.siblings(m.target)
	if place >= 0 {
		(*list)[place] = &screen.Node{Class: "Wrapper", Bounds: m.target.Bounds, Children: []*screen.Node{m.target}}
	}
	return true
}

func resize(m *mutant) bool {
	across := pick(m, 50, 75, 133, 200)
	down := across * pick(m, 90, 100, 112) / 100
	scale := func(p screen.Point) screen.Point { return screen.Point{X: p.X * across / 100, Y: p.Y * down / 100} }
	m.tree.Size = scale(m.tree.Size)
	walk(func(n *screen.Node) { n.Bounds = screen.Rect{Min: scale(n.Bounds.Min), Max: scale(n.Bounds.Max)} }, m.tree.Roots...)
	return true
}

// renameID renames an id in the layout, and so in every row that is built from it.
func renameID(m *mutant) bool {
	from := m.target.ID
	to := pick(m, "new_"+from, from+"_v2", "btn_"+from, from+"_container", "main_"+from, fmt.Sprintf("view%d", m.IntN(99)))
	walk(func(n *screen.Node) {
		if n.ID == from {
			n.ID = to
		}
	}, m.tree.Roots...)
	return from != ""
}

func obfuscateIDs(m *mutant) bool {
	walk(func(n *screen.Node) {
		if sum := crc32.ChecksumIEEE([]byte(n.ID)); n.ID != "" {
			n.ID = string([]byte{'a' + byte(sum%26), 'a' + byte(sum/26%26), 'a' + byte(sum/676%26)})
		}
	}, m.tree.Roots...)
	return m.source.ID != ""
}

// mayBeRelabelled leaves out the controls that must not heal when their labels change, and data.
func mayBeRelabelled(m *mutant) (string, bool) {
	name, _ := m.name()
	return name, !lock.IsRisky(m.source) && words.HasLetter(name) && len([]rune(name)) <= 24
}

func restyleLabel(m *mutant) bool {
	name, ok := mayBeRelabelled(m)
	return ok && m.relabel(pick(m, name+"…", name+" ›", name+" (2)", "★ "+name, name+"!"))
}

func reword(m *mutant) bool {
	name, ok := mayBeRelabelled(m)
	to, listed := lookUp(m, rewordings, name)
	return ok && listed && m.relabel(to)
}

func move(m *mutant) bool {
	list, place := m.siblings(m.target)
	to := m.IntN(len(*list))
	other := (*list)[to]
	if name, _ := m.name(); place < 0 || to == place || other.Bounds.Size() != m.target.Bounds.Size() || name+m.source.ID == "" {
		return false
	}
	if m.source.Role.IsField() && !m.source.Role.IsToggle() {
		return false // it would leave its caption behind
	}
	by := other.Bounds.Min.Sub(m.target.Bounds.Min)
	shift(by, m.target)
	shift(by.Mul(-1), other)
	(*list)[place], (*list)[to] = other, m.target
	return true
}

// translate gives every text made-up words in the other script, so that only ids, numbers and structure stay.
func translate(m *mutant) bool {
	name, ok := mayBeRelabelled(m)
	first, letters := '㐀', uint32(6000)
	if words.HasHan(name) {
		first, letters = 'a', 26
	}
	walk(func(n *screen.Node) {
		for _, text := range texts(n) {
			if sum := crc32.ChecksumIEEE([]byte(words.Key(*text))); words.HasLetter(*text) {
				var made []rune
				for ; sum > 0; sum /= letters {
					made = append(made, first+rune(sum%letters))
				}
				*text = strings.Join(append([]string{string(made)}, strings.FieldsFunc(*text, func(r rune) bool { return !unicode.IsDigit(r) })...), " ")
			}
		}
	}, m.tree.Roots...)
	return ok
}

func swap(m *mutant, keepID bool) bool {
	name, shownBy := m.name()
	other := pick(m, strangers...)
	if words.HasHan(name) {
		other[0] = other[1]
	}
	if !words.HasLetter(name) || words.Same(name, other[0]) || !m.relabel(other[0]) {
		return false
	}
	uses := map[string]int{}
	walk(func(n *screen.Node) { uses[n.ID]++ }, m.tree.Roots...)
	walk(func(n *screen.Node) {
		if n != shownBy {
			n.Text, n.Description = "", ""
		}
		// An id with no meaning of its own stays, as it would in a menu or a dialog.
		if !keepID && n.ID != "" && uses[n.ID] == 1 && !strings.ContainsFunc(n.ID, unicode.IsDigit) {
			n.ID = other[2]
		}
	}, m.target)
	return true
}

func oppose(m *mutant) bool {
	name, ok := isCommand(m)
	if to, listed := lookUp(m, contraries, name); listed {
		return m.relabel(to)
	}
	if words.HasHan(name) {
		return ok && m.relabel(pick(m, "不", "取消", "停止", "禁止", "关闭")+name)
	}
	return ok && m.relabel(pick(m, "Don't ", "Undo ", "Stop ", "Never ", "Cancel ", "Revert ")+strings.ToLower(name))
}

func rescope(m *mutant) bool {
	name, ok := isCommand(m)
	if words.HasHan(name) {
		return ok && m.relabel(pick(m, "全部"+name, name+"并退出", "仅本次"+name, "为他人"+name, "批量"+name))
	}
	return ok && m.relabel(name+pick(m, " all", " as guest", " and exit", " for everyone", " this time only", " on all devices", " without saving"))
}

func isCommand(m *mutant) (string, bool) {
	name, _ := m.name()
	return name, words.HasLetter(name) && len(words.Split(name)) <= 4 && !m.source.Role.IsField()
}

// row gives the row that holds the target and has a text of its own, among others like it.
func row(m *mutant) *screen.Node {
	if name := m.source.RowName(); name == "" || !m.source.Repeated {
		return nil
	}
	for holder := range m.source.Ancestors() {
		if slices.ContainsFunc(holder.Sayers(), func(e *screen.Element) bool { return words.Same(e.Text, m.source.RowName()) }) {
			alike := func(n *screen.Node) bool { return n != holder.Node && n.Class == holder.Class && n.ID == holder.ID }
			if holder.Parent == nil || !slices.ContainsFunc(holder.Parent.Children, alike) {
				return nil
			}
			return m.copies[holder.Node]
		}
	}
	return nil
}

func removeRow(m *mutant) bool {
	n := row(m)
	if n != nil {
		m.closeUp(n)
	}
	return n != nil
}

// replaceRow gives the row other data, and leaves its controls as they were.
func replaceRow(m *mutant) bool {
	n, data := row(m), pick(m, "Marzipan", "Harbour Lights", "青椒土豆丝", "Quarterly review")
	if n == nil || m.source.Role.IsField() {
		return false
	}
	walk(func(n *screen.Node) {
		for _, text := range texts(n) {
			if words.Same(*text, m.source.RowName()) {
				*text = data
			}
		}
	}, n)
	return true
}

// lookUp gives another label of the group that has this one.
func lookUp(m *mutant, groups, label string) (string, bool) {
	for group := range strings.FieldsFuncSeq(groups, func(r rune) bool { return r == ';' || r == '\n' }) {
		all := strings.Split(strings.TrimSpace(group), "/")
		if others := slices.DeleteFunc(slices.Clone(all), func(s string) bool { return words.Same(s, label) }); len(others) < len(all) {
			return pick(m, others...), true
		}
	}
	return "", false
}

// rewordings are what a writer might change a label to, whether or not the healer knows the words.
const rewordings = `Settings/Preferences/App settings; Search/Find/Search here; More options/More/More actions; Navigate up/Back/Go back
	OK/Got it/Okay; Cancel/Never mind/Dismiss; Next/Continue; Done/Finish/All done; Save/Save changes; Sign in/Log in/Login
	Help/Get help/Help & support; About/About this app/About us; Home/Start page/Homepage; Share/Share this; Edit/Modify/Make changes
	Close/Close window; Allow/Allow access; Skip/Skip this step; Profile/My profile; History/Recent activity; Feedback/Send feedback
	Refresh/Reload; Add/Add new/Create; Camera/Take a photo; Language/Display language; Notifications/Alerts; Get started/Let's go
	设置/系统设置; 搜索/搜一搜; 首页/主页; 我的/个人中心; 确定/好的; 登录/立即登录; 返回/返回上一页; 更多/查看更多; 消息/消息中心; 分享/分享给好友`

const contraries = `OK/Cancel; Next/Back; Allow/Deny; Accept/Decline; Yes/No; Follow/Unfollow; Play/Pause; Sign in/Sign out; Login/Logout
	Open/Close; Start/Stop; Save/Discard; Add/Remove; Continue/Quit; Done/Abort; Show more/Show less; Light/Dark; Enable/Disable
	Open navigation drawer/Close navigation drawer; 确定/取消; 同意/不同意; 允许/禁止; 关注/已关注; 登录/退出登录; 展开/收起; 上一步/下一步`

// strangers are controls from other apps: a label in each language, and an id.
var strangers = [][3]string{
	{"Stories", "故事", "stories"}, {"Gift cards", "礼品卡", "gift_cards"}, {"Rate us", "给我们评分", "rate"},
	{"Go premium", "开通会员", "upsell"}, {"Export", "导出", "export"}, {"Submit", "提交", "submit"}, {"Live", "直播", "live"},
	{"Open store", "打开商店", "store"}, {"Add widget", "添加小组件", "add_widget"}, {"Sound settings", "声音设置", "sound_settings"},
}
