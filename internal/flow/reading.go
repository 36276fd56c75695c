package flow

import (
	"regexp"
	"strings"

	"github.com/artemis/artemis/internal/words"
)

// reading is a sentence that matched a form, while its step is built.
type reading struct {
	text, masked string
	form         *regexp.Regexp
	groups       []int

	doubtful bool // the sentence may mean more than the step
	loose    bool // it means the step, but its target may be on another screen
	refused  bool // it does not mean the step at all
}

// What the unquoted words of a target may give away. All match masked text.
var (
	// moreToIt is a second step, a condition, a count or a purpose.
	moreToIt = words.Regexp(`(?i)\b(?:and|then|or|but|if|when|whenever|while|until|till|unless|after|afterwards|before|once|twice|times|again|so that|because|without|except|instead|for \d+)\b` +
		`|(?:[\x01\x02]|\b(?:button|link|tab|icon|checkbox|menu)) (?:to|for) (?-i:[a-z])|\S+ \S+ to (?-i:open|close|add|remove|delete|edit|mark|upload|browse|see|view|show|enable|disable) \S` +
		`|[,;，；、。]|[.!?] \S|并|然后|接着|随后|之后|以后|再|且|和|或|但|如果|若|直到|[\d两二三四五六七八九十几多]+ ?[次下遍秒]` +
		`|后(?:点|输|进|返|查|检|验|确|应|等|跳|选|打|关|显|页|会|出)`)
	// openEnded is a choice or a judgement left to the reader.
	openEnded = words.Regexp(`(?i)^(?:an?|any|all|every|each|some|no|not|none|nothing|something|anything|everything|only|both|exactly|at least|at most|more than|fewer than|less than|one|two|three|four|five|it|them|there|that|whether)\s` +
		`|^(?:it|them|nothing|something|anything|everything|anywhere)$|\b(?:(?:some|any) of|of (?:some|any)|several|anywhere|which|whatever|cheapest|newest|oldest|random|correct|correctly|expected|(?:that|who) (?:is|are|has|have))\b` +
		`|任[何意一]|所有|每[个一]|随[便机意]|正确|是否|至少|最多|最便宜|最贵|[一两三四五几][个件条]\S`)
	ordinal = words.Regexp(`第[一两二三四五\d]+[个件条]|最后一[个件条]`)

	controlWord = words.Regexp(`(?i)\s(?:button|link|tab|field|input|box|checkbox|switch|toggle|icon)$|.(?:按钮|链接|标签页|输入框|文本框|复选框|开关|图标)$`)
	fieldWord   = words.Regexp(`(?i)\s(?:field|input|box)$|.(?:框|字段)$`)
	switchWord  = words.Regexp(`(?i)\s(?:switch|toggle|check ?box)$|\x02 box$|.(?:开关|复选框)$`)
	placeWord   = words.Regexp(`(?i)\b(?:list|menu|results|page|screen|bar|dialog)$|(?:列表|菜单|结果|页面?|栏|弹窗)$`)

	// goesSomewhere is what follows the verb in "Switch over to the page that it depends on".
	goesSomewhere = words.Regexp(`^(?:over|back|across|to|into|from)\s|\s(?:that|what|where|it|they)\s`)

	// properName is a name as the screen would have it, and not words about something.
	properName = words.Regexp(`^(?:(?i:the (?:\pL+ )?)?` + quotation + `(?: ?\pL+)?|(?:[Tt]he )?[\p{Lu}\d].* (?:button|link|tab|field|checkbox|switch)|[^的]+(?:按钮|链接|输入框|复选框|开关)|\$\{[\pL\d_]+\})$`)
	bareName   = words.Regexp(`^\p{Lu}`)
	aboutWords = words.Regexp(`^(?i:the)\s|\s(?:messages?|errors?|warnings?|text|dialog|popup|banner|toast|spinner|indicator|page|screen)$|\x01`)
	textWords  = words.Regexp(`(?i)^(?:(?:the )?(?:text|message) |文[字本案])(` + quotation + `)$`)
)

// part gives a group of the pattern as it was written, and as it was masked.
func (m *reading) part(name string) (text, masked string) {
	for i, group := range m.form.SubexpNames() {
		if start, end := m.groups[2*i], m.groups[2*i+1]; group == name && start >= 0 {
			return m.text[start:end], m.masked[start:end]
		}
	}
	return "", ""
}

func (m *reading) has(name string) bool {
	text, _ := m.part(name)
	return text != ""
}

func (m *reading) targetIs(pattern func() *regexp.Regexp) bool {
	_, masked := m.part("target")
	return pattern().MatchString(masked)
}

func (m *reading) doubtIf(doubtful bool) { m.doubtful = m.doubtful || doubtful }
func (m *reading) refuseIf(refused bool) { m.refused = m.refused || refused }

func meansMore(masked string) bool {
	return moreToIt().MatchString(masked) || openEnded().MatchString(ordinal().ReplaceAllString(masked, ""))
}

// target is the target of an action, in the sentence's own words, or nil if the form has none.
func (m *reading) target() *Target {
	text, masked := m.part("target")
	if text == "" {
		return nil
	}
	inner, _ := unquote(text)
	m.refuseIf(isBlank(inner))
	m.doubtIf(meansMore(masked))
	return &Target{Description: text}
}

// checked is the target of a check, where a quotation alone is a label.
func (m *reading) checked() *Target {
	target := m.target()
	text, masked := m.part("target")
	if at := textWords().FindStringSubmatchIndex(masked); at != nil {
		text = text[at[2]:]
	}
	if label, quoted := unquote(text); quoted {
		m.refuseIf(isBlank(label))
		return &Target{Label: label}
	}
	return target
}

// absent is the target of a negative check. Words about a thing, such as "the error
// message", are on no screen, so checking that they are absent could never fail.
func (m *reading) absent() *Target {
	m.doubtIf(!m.targetIs(properName) && (!m.targetIs(bareName) || m.targetIs(aboutWords)))
	return m.checked()
}

func (m *reading) value() string {
	text, _ := m.part("value")
	inner, quoted := unquote(text)
	m.refuseIf(!quoted && strings.ContainsAny(text, ",;"))
	return inner
}

// name is a value that may be given in unquoted words, if they are not words about it.
func (m *reading) name() string {
	text, masked := m.part("value")
	name, quoted := unquote(text)
	m.refuseIf(isBlank(name) || !quoted && (meansMore(masked) || ordinal().MatchString(masked) || strings.Contains(masked, quoteMark)))
	return name
}

func (m *reading) way() string {
	text, _ := m.part("way")
	if chinese := strings.Index("上下左右", text); text != "" && chinese >= 0 {
		return []string{Up, Down, Left, Right}[chinese/len("上")]
	}
	return strings.ToLower(text)
}
