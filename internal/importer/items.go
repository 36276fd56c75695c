package importer

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/artemis/artemis/internal/words"
)

// item is one entry of the list that a cell holds.
type item struct {
	number  string // "" when it has none
	text    string
	caption string
}

var (
	numberMark = words.Regexp(`^(?:(?i:step|步骤) ?([\d０-９]+)[ .:：、)-]*|[(（\[【]([\d０-９]+)[)）\]】]|(\d+(?:\.\d+)+)[.、] ?|(\d+\.\d{1,2}) +(?:\p{Lu}\p{Ll}|\p{Han})|([\d０-９]+) ?[.．、)）]|([①-⑳])|([一二三四五六七八九])、|第([一二三四五六七八九1-9])步[ :：、，]*)`)
	bulletMark = words.Regexp(`^(?:[-*+–] |[•·●▪◦]|[a-h][.)] )\s*(?:\[[ xX]\] )?`)
	ruleLine   = words.Regexp(`^[-–—=_]{3,}$`)
	captionish = words.Regexp(`(?i)^(?:scenario|case|场景) ?\d*[:：]`)
)

const hanNumerals = "一二三四五六七八九"

// cutNumber parts "2. Tap OK" into its number and its text.
func cutNumber(line string) (number, rest string) {
	at := numberMark().FindStringSubmatchIndex(line)
	if at == nil {
		return "", line
	}
	for group := 1; number == ""; group++ {
		if start, end := at[2*group], at[2*group+1]; start >= 0 {
			number, rest = line[start:end], line[at[1]:]
			if group == 4 { // the pattern looked at the first word
				rest = line[end:]
			}
		}
	}
	if next, _ := utf8.DecodeRuneInString(rest); unicode.IsDigit(next) && strings.HasSuffix(line[:at[1]], ".") {
		return "", line // a decimal, as in "4.5 stars are shown"
	}
	if at := strings.Index(hanNumerals, number); at >= 0 {
		number = strconv.Itoa(1 + at/len("一"))
	}
	return words.Fold(number), strings.TrimSpace(rest)
}

func startsList(text string) bool {
	number, _ := cutNumber(text)
	return number == "1"
}

// lister builds items line by line. What cannot stand alone is joined to the item before
// it, since half a sentence may mean the opposite of the whole.
type lister struct {
	items   []item
	lead    string // a line such as "As a guest:", which bears on each numbered item below
	caption string
	indent  int  // of the list's own entries
	listed  bool // the last item has a number or a bullet
	nested  bool // bullets now continue the last item
}

func itemsOf(text string) []item {
	lines := linesOf(text)
	l := &lister{}
	for i, line := range lines {
		next := ""
		if i+1 < len(lines) {
			next = strings.TrimSpace(lines[i+1])
		}
		l.add(line, next)
	}
	for i := range max(0, len(l.items)-1) { // a semicolon there only parts an item from the next
		l.items[i].text = strings.TrimRight(l.items[i].text, ";； ")
	}
	return l.items
}

func (l *lister) add(raw, next string) {
	line := strings.TrimSpace(raw)
	indent := len(raw) - len(strings.TrimLeft(raw, " \t"))
	deeper := l.listed && indent >= l.indent+2
	number, rest := cutNumber(line)
	bullet := bulletMark().FindString(line)
	switch {
	case line == "" || ruleLine().MatchString(line) || isListLabel(line):
	case number != "" && !deeper:
		l.start(item{number: number, text: strings.TrimSpace(l.lead + " " + rest)})
		l.indent, l.listed, l.nested = indent, true, true
	case number != "":
		l.join(rest)
	case bullet != "" && (deeper || l.nested):
		l.join(line[len(bullet):])
	case bullet != "":
		l.start(item{text: line[len(bullet):]})
		l.indent, l.listed = indent, true
	case ruleLine().MatchString(next) || captionish().MatchString(line) && (startsList(next) || isListLabel(next)):
		l.caption, l.lead = line, ""
	case endsInColon(line) && startsList(next):
		l.lead = line
	case len(l.items) > 0 && (l.listed || continues(l.items[len(l.items)-1].text, line)):
		l.join(line)
		l.nested = l.nested || endsInColon(line)
	default:
		l.start(item{text: line})
		l.nested = endsInColon(line)
	}
}

func (l *lister) start(it item) {
	it.caption, l.caption = l.caption, ""
	l.items = append(l.items, it)
}

func (l *lister) join(line string) {
	last := &l.items[len(l.items)-1].text
	end, _ := utf8.DecodeLastRuneInString(*last)
	switch {
	case *last == "" || strings.ContainsRune("：，；。、", end):
	case strings.ContainsRune(":,;.", end):
		*last += " "
	case words.HasHan(line):
		*last += "；"
	default:
		*last += "; "
	}
	*last += line
}

var goesOn = words.Regexp(`^(?:[(（]|(?i:and|or|but|if|only|unless|when|until|except|because)\b|[并且或但]|如果|除非|直到)`)

// continues reports whether a line with no mark is the rest of the one before it.
func continues(before, line string) bool {
	end, _ := utf8.DecodeLastRuneInString(before)
	opening, _ := utf8.DecodeRuneInString(before)
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(line, "` "))
	return strings.ContainsRune(":：,，、", end) || goesOn().MatchString(line) || unicode.IsUpper(opening) && unicode.IsLower(first)
}

func endsInColon(line string) bool {
	return strings.HasSuffix(line, ":") || strings.HasSuffix(line, "：")
}

// isListLabel reports whether a line is only "Steps:".
func isListLabel(line string) bool {
	f, labelled := labelledField(line)
	return labelled && f.role == roleSteps && f.value == ""
}
