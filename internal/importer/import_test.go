package importer

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/artemis/artemis/internal/flow"
	"github.com/artemis/artemis/internal/project"
	"github.com/artemis/artemis/internal/testenv"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func write(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

// workbook saves rows whose cells are parted by "|", and merges ranges such as "A2:A3".
func workbook(t testing.TB, rows []string, merged ...string) string {
	t.Helper()
	book := excelize.NewFile()
	sheet := must(book.NewStreamWriter("Sheet1"))
	for i, row := range rows {
		var cells []any
		for text := range strings.SplitSeq(row, "|") {
			cells = append(cells, text)
		}
		must(0, sheet.SetRow(fmt.Sprint("A", i+1), cells))
	}
	for _, span := range merged {
		from, to, _ := strings.Cut(span, ":")
		must(0, sheet.MergeCell(from, to))
	}
	path := filepath.Join(t.TempDir(), "cases.xlsx")
	must(0, sheet.Flush())
	must(0, book.SaveAs(path))
	return path
}

// outlineOf gives each case on a line, as "name: step => result + result / step".
func outlineOf(t *testing.T, file string, o Options) string {
	t.Helper()
	source, err := Read(file, o)
	if err != nil {
		return "error: " + err.Error()
	}
	var lines []string
	for _, c := range source.Cases {
		f := c.Flow(file, o)
		if _, faults := flow.Parse(file, f.Text()); faults != nil {
			t.Errorf("%s\n%s", faults, f.Text())
		}
		var steps []string
		for _, step := range f.Steps {
			text, results := step.Arg, step.Expect
			if step.Action == flow.Assert {
				results = step.Condition
			}
			if results != nil {
				texts := results.Args
				for _, part := range results.Parts {
					texts = append(texts, part.Args...)
				}
				text += " => " + strings.Join(texts, " + ")
			}
			steps = append(steps, text)
		}
		lines = append(lines, f.Name+": "+strings.Join(steps, " / "))
	}
	return strings.Join(lines, "\n")
}

func TestSheetsAsPeopleSaveThem(t *testing.T) {
	const clean = "ID,标题,步骤,预期\n7,登录,\"1. 输入账号\n2. 点击登录\",2. 进入首页\n"
	for name, saved := range map[string]struct{ content, encoding string }{
		"clean":       {content: clean},
		"mark, CRLF":  {content: "\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n")},
		"CR":          {content: strings.ReplaceAll(clean, "\n", "\r")},
		"UTF-16 tabs": {content: must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, ",", "\t")))},
		"semicolons":  {content: "sep=;\nCases, all of them\n;;;\n\n" + strings.ReplaceAll(clean, ",", ";") + ";;;\n"},
		"full width":  {content: strings.NewReplacer(",", "，", "1. ", "１、", "2. ", "２、").Replace(clean)},
		"GBK":         {must(simplifiedchinese.GBK.NewEncoder().String(clean)), "gbk"},
	} {
		got := outlineOf(t, write(t, "cases.csv", saved.content), Options{Encoding: saved.encoding})
		if want := "7 登录: 输入账号 / 点击登录 => 进入首页"; got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestLayouts(t *testing.T) {
	for _, c := range []struct{ name, file, content, want string }{
		{"a row to a step", "a.csv", "ID,Title,Step,Action,Data,Expected\nC1,Find,1,Type the name,Lamp,\n,,2,Tap Go,,Lamps are listed\nC1,Find,3,Go back,,Home\nC2,Find,1,Tap Go,,Nothing",
			"C1 Find: Type the name, with the data: Lamp / Tap Go => Lamps are listed / Go back => Home\nC2 Find: Tap Go => Nothing"},
		{"TestRail", "a.csv", "ID,Title,Expected Result,Steps,Steps (Expected Result),Steps (Step),Steps (Additional Info)\nC1,Text,Done,Tap A,,,\nC2,Apart,,,B shows,Tap B,\n,,,,C shows,Tap C,",
			"C1 Text: Tap A => Done\nC2 Apart: Tap B => B shows / Tap C => C shows"},
		{"ZenTao", "a.csv", "用例编号,所属模块,用例标题,前置条件,步骤,预期,实际情况\n3,/登录(#2),密码错误,,\"1. 输入账号\n1.1. 输入密码\n2. 点击登录\",\"1. \n1.1. 显示圆点\n2. 提示错误\",通过",
			"3 密码错误: 输入账号 / 输入密码 => 显示圆点 / 点击登录 => 提示错误"},
		{"Xray", "a.csv", "Issue Id,Summary,Action,Data,Result\n1,Find,Tap A,,B shows", "1 Find: Tap A => B shows"},
		{"a result that is an outcome", "a.csv", "ID,Title,Action,Data,Result\n1,Find,Tap A,,Passed", "1 Find: Tap A"},
		{"Zephyr", "a.csv", "Name,Test Script (Step-by-Step) - Step,Test Script (Step-by-Step) - Expected Result,Test Script (Plain Text)\nOne,Tap <b>A</b>,B<br />C &amp; D,\nTwo,,,Tap E",
			"One: Tap A => B + C & D\nTwo: Tap E"},
		{"HTML, and a tag that is typed", "a.csv", "Title,Steps,Expected\nOne,Type <b>x</b> &amp;,<p>It is <b>kept</b></p>", "One: Type <b>x</b> &amp; => It is kept"},
		{"Qase", "a.csv", `title,steps_actions,steps_result` + "\n" + `One,"1. ""Tap A""` + "\n" + `2. ""Tap B""","1. """"` + "\n" + `2. ""Paid"""`, `One: Tap A / Tap B => "Paid"`},
		{"the same title twice", "a.csv", "Title,Steps\nPay,\"1. A\n2. B\"\nPay,\"1. C\n2. D\"", "Pay: A / B\nPay: C / D"},
		{"a header again", "a.csv", "Title,Steps\nOne,A\n\nSteps,Title\nB,Two", "One: A\nTwo: B"},
		{"a header of two rows", "a.csv", "ID,Title,Test steps,\n,,Action,Expected\n1,One,A,B", "1 One: A => B"},
		{"results alone", "a.csv", "Test case,Expected\nSign out,No error", "Sign out: Sign out => No error"},
		{"a further result", "a.csv", "Title,Steps,Expected\nOne,A,B\n,,C", "One: A => B + C"},
		{"typed quotes", "a.csv", "Title, Steps\nOne, Tap \"OK\" now", `One: Tap "OK" now`},
		{"forms, stacked", "a.csv", "Case ID,T1\nTitle,One\n#,Action,Expected\n1,A,B\n2,C,D\n\nCase ID,T2\nTitle,Two\nSteps,E\nExpected,F", "T1 One: A => B / C => D\nT2 Two: E => F"},
		{"data by name", "a.csv", "Title,Steps,Test data\nIn,\"1. Enter the email\n2. Enter the code\n3. Tap Go\",\"Email: a@b.test\nCode: 0123\"",
			"In: Enter the email, with the data: Email: a@b.test / Enter the code, with the data: Code: 0123 / Tap Go"},

		{"headings", "a.md", "# Shop\n\n## Devices\n- Any phone\n\n## TC-1: Buy\nAbout it.\n\n1. Tap **Buy**\n   - twice\n2. Type <name> in <field>\n\n### Expected result\n- Paid\n\n## Leave\n- **Steps:**\n  1. Go back\n- **Expected:** Home",
			"TC-1 Buy: Tap Buy; twice / Type <name> in <field> => Paid\nLeave: Go back => Home"},
		{"results between steps", "a.md", "## Buy\n1. A\n   - Expected: B\n2. C\nExpected: D\n3. E → Expected: F", "Buy: A => B / C => D / E => F"},
		{"bullets", "a.md", "## Buy\n- [ ] A\n- [ ] B\n\n## 退出\n步骤：\n1、点击退出\n2、点击确定\n\n预期结果：回到首页", "退出: 点击退出 / 点击确定 => 回到首页"},
		{"only bullets", "a.md", "## Buy\n- [ ] A\n- [ ] B", "Buy: A / B"},
		{"a table of steps", "a.md", "## Buy\n\n| Step | Action | Expected |\n|-|-|-|\n| 1 | A | B |\n\n| 2 | Type `a\\|b` | D |", "Buy: A => B / Type `a|b` => D"},
		{"a table of cases", "a.md", "| Case | Steps | Expected |\n|-|-|-|\n| **Cart** |\n| One | 1. A<br>2. B<br>3. C | 1. D<br>3. E |", "One: A => D / B / C => E"},
		{"front matter", "a.md", "---\nname: Buy\nkey: K-1\n---\n**Step 1**\n\n1\\. A\\\n2\\. B\n\n**Expected**\n\nC\n\n**Step 2**\n\nD", "K-1 Buy: A / B => C / D"},

		{"Gherkin", "a.feature", "Feature: F\nBackground:\nGiven I am signed in\nScenario Outline: Find\nWhen I type \"<x>\" into Search\nThen I should see \"<x>\"\nBut no error\n| Oops |\nAnd I tap \"OK\"\nExamples:\n|x|\n|a|",
			`Find (line 12): I am signed in / type "a" into Search => I should see "a" + no error, with the data: Oops / tap "OK"`},
		{"Gherkin in Chinese", "a.feature", "# language: zh-CN\n功能: 登录\n场景: 成功\n当我点击登录按钮\n那么应该看到“欢迎”", "成功: 点击登录按钮 => 应该看到“欢迎”"},
	} {
		if got := outlineOf(t, write(t, c.file, c.content), Options{}); got != c.want {
			t.Errorf("%s:\n got %q\nwant %q", c.name, got, c.want)
		}
	}
}

func TestMergedCells(t *testing.T) {
	file := workbook(t, []string{"Release 3", "", "ID|Title|Steps|Expected", "1|One|A|Refused", "2|Two|B|", "3|Three|C|D", "||E|F"}, "A1:D1", "D4:D5", "A6:A7", "B6:B7")
	if got, want := outlineOf(t, file, Options{}), "1 One: A => Refused\n2 Two: B => Refused\n3 Three: C => D / E => F"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	want := []Part{{Sheet: "Sheet1", Columns: []string{"id=ID, title=Title, steps=Steps, expected=Expected"},
		Rows: 7, Imported: 4, Headers: 1, Empty: 1, Skipped: []Skipped{{1, 1, 1, string(noTable)}}}}
	if diff := cmp.Diff(want, must(Read(file, Options{})).Parts); diff != "" {
		t.Error(diff)
	}
}

func TestListsKeepTheirMeaning(t *testing.T) {
	for text, want := range map[string]string{
		"1.打开应用2.点击登录。3.返回":                          "打开应用 / 点击登录。 / 返回",
		"1. Open it 2. Tap Go 3. Leave":              "Open it / Tap Go / Leave",
		"1. Set the amount to 2. Save":               "Set the amount to 2. Save",
		"1. Type \"a 2. b\"; 2. Tap Go":              `Type "a 2. b" / Tap Go`,
		"1、打开设置2、点击账号\n3、输入地址4、提交":                   "打开设置 / 点击账号 / 输入地址 / 提交",
		"1、选择第2、3项":                                  "选择第2、3项",
		"1. Tap A. 2. is its number\n2. Leave":       "Tap A. 2. is its number / Leave",
		"一、选择周二、周三；二、点击关于":                           "选择周二、周三 / 点击关于",
		"第一步：点击我的\n第2步 返回":                           "点击我的 / 返回",
		"1. Install 1.2.3":                           "Install 1.2.3",
		"4.5 stars are shown":                        "4.5 stars are shown",
		"None of these is shown:\n- Pay\n- Ship":     "None of these is shown: Pay; Ship",
		"Not shown:\n1. Pay\n2. Ship":                "Not shown: Pay / Not shown: Ship",
		"Tap \"Delete\"\nonly if the cart is empty":  `Tap "Delete"; only if the cart is empty`,
		"①输入账号\n②点击登录":                               "输入账号 / 点击登录",
		"Step 1: Tap Go\nStep 2: Leave\nthe program": "Tap Go / Leave; the program",
	} {
		var got []string
		for _, it := range itemsOf(text) {
			got = append(got, it.text)
		}
		if strings.Join(got, " / ") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestResultsThatOnlyCountAreCheckedLast(t *testing.T) {
	c := must(Read(write(t, "a.csv", "Title,Steps,Expected\nT,\"1. A\n2. B\n3. C\",\"1. No error\n2. Paid\""), Options{})).Cases[0]
	if len(c.Steps[2].Expect) != 2 || len(c.Doubts) != 1 {
		t.Errorf("got %+v", c)
	}
}

func TestRefusals(t *testing.T) {
	gbk := must(simplifiedchinese.GBK.NewEncoder().String("标题,步骤\n登录,点击登录"))
	for _, c := range []struct{ file, content, encoding, want string }{
		{"a.csv", gbk, "", "--encoding gbk"},
		{"a.csv", "标题,步骤\n登录,点击登录", "gbk", "would garble it"},
		{"a.csv", "Title,Steps,Expected (iOS),Expected (Android)\nA,B,C,D", "", "--columns expected=C"},
		{"a.csv", "Title,Steps,Expected\nA,Tap one, then two,C", "", "Row 2: the row has more cells"},
		{"a.csv", "Title,Steps\nA,\"Tap\nB,C", "", "Line 2: the quotes are wrong"},
		{"a.csv", "Title,Steps\n" + strings.Repeat("\n", maxRows) + "A,B", "", "more than 200000 rows"},
		{"a.csv", "Title,Steps\nA," + strings.Repeat("x", maxCaseSize), "", "longer than 200 KB"},
		{"a.xlsx", "Title,Steps", "", "not an .xlsx workbook"},
		{"a.xls", "\xD0\xCF\x11\xE0", "", "Save it as .xlsx"},
		{"a.feature", "功能: 登录", "", "# language: zh-CN"},
		{"a.pdf", "", "", "Save it as one of those"},
	} {
		if got := outlineOf(t, write(t, c.file, c.content), Options{Encoding: c.encoding}); !strings.Contains(got, c.want) {
			t.Errorf("got %.200q, want %q", got, c.want)
		}
	}
}

func TestAWorkbookCannotGrowWithoutBound(t *testing.T) {
	rows := append([]string{"Title|Steps", "A|" + strings.Repeat("x", 30_000)}, strings.Fields(strings.Repeat("B ", 10_000))...)
	if got := outlineOf(t, workbook(t, rows, "B2:B1000000"), Options{}); !strings.Contains(got, "MB of text") {
		t.Errorf("got %.200q", got)
	}
}

func TestChosenColumns(t *testing.T) {
	file := write(t, "a.csv", "Plan;;\nWas;Tun;Soll\nEins;A;B")
	for _, list := range []string{"title=Was,steps=tun,expected=Soll", "title=A,steps=B,expected=C"} {
		if got := outlineOf(t, file, Options{Columns: must(ParseColumns(list))}); got != "Eins: A => B" {
			t.Errorf("%s: got %q", list, got)
		}
	}
}

func TestCellsStayText(t *testing.T) {
	texts := []string{"script: rm x", "script", "use: ../a.yaml", "{script: ls}", "launch", "Type ${HOME} into Name", "$${A} ${", "a\u2028- script: ls", "../../up", "changed", "# x", "*a", "null", "x\ty\x07", `"`}
	rows := []string{"ID|Title|Section|Priority|Tags|Preconditions|Steps|Data|Expected|Notes"}
	for _, text := range texts {
		rows = append(rows, strings.Repeat(text+"|", 10))
	}
	out := filepath.Join(t.TempDir(), "a", "b", "out")
	results := must(Import(t.Context(), []string{workbook(t, rows)}, out, Options{RunPreconditions: true}))
	flows := must(project.Load([]string{out}))
	if len(flows) != len(texts) || len(results[0].Flows) != len(texts) {
		t.Fatalf("%d flows of %d are in the folder", len(flows), len(texts))
	}
	for _, f := range flows {
		if needs := f.Needs(); len(needs) > 0 || f.Steps[0].Expect.Test != flow.Stated {
			t.Errorf("needs %v:\n%s", needs, f.Text())
		}
		f.Walk(func(step *flow.Step) {
			if step.Action != flow.Sentence && step.Said == "" {
				t.Errorf("a cell chose the action %s:\n%s", step.Action, f.Text())
			}
		})
	}
}

func TestImportingAgainOverwritesNothing(t *testing.T) {
	file, out := write(t, "a.csv", "ID,Title,Steps\n1,Pay,Tap A\n2,Pay,Tap B"), t.TempDir()
	first := must(Import(t.Context(), []string{file}, out, Options{}))[0].Flows
	must(0, os.WriteFile(first[0].Path, []byte("edited"), 0o644))
	for range 2 {
		again := must(Import(t.Context(), []string{file}, out, Options{}))[0].Flows
		if filepath.Base(again[0].Path) != "1-pay-2.yaml" || !again[1].Existed {
			t.Errorf("got %+v", again)
		}
	}
	if len(must(os.ReadDir(out))) != 3 || string(must(os.ReadFile(first[0].Path))) != "edited" {
		t.Error("the edited flow was replaced, or one was doubled")
	}
}

func TestRealCases(t *testing.T) {
	out := t.TempDir()
	written := 0
	for _, result := range must(Import(t.Context(), []string{testenv.Shared(t, "corpus/manual-cases")}, out, Options{})) {
		if written += len(result.Flows); len(result.Flows) == 0 {
			t.Errorf("%s gave no flow", result.File)
		}
	}
	if flows, err := project.Load([]string{out}); err != nil || len(flows) != written {
		t.Errorf("%d of %d flows load: %v", len(flows), written, err)
	}
}

func BenchmarkSheetOf5000Cases(b *testing.B) {
	rows := []string{"ID|Title|Priority|Preconditions|Steps|Expected"}
	for i := range 5000 {
		rows = append(rows, fmt.Sprintf("TC-%d|Buy item %[1]d|P1|Signed in as user %[1]d|1. Type \"item %[1]d\" into Search\n2. Tap Item %[1]d\n3. Add %[1]d of them to the cart\n4. Pay for order %[1]d by card|"+
			"2. \"Item %[1]d\" is shown\n4. Order %[1]d is confirmed", i))
	}
	file := workbook(b, rows)
	for b.Loop() {
		if flows := must(Import(b.Context(), []string{file}, b.TempDir(), Options{}))[0].Flows; len(flows) != 5000 {
			b.Fatalf("%d flows", len(flows))
		}
	}
}

func TestFlowsThatSpellOutAPasswordAreListed(t *testing.T) {
	file := write(t, "a.csv", "ID,Title,Steps\n1,In,Enter the password hunter-2\n2,Help,Tap Forgot password")
	flows := must(Import(t.Context(), []string{file}, t.TempDir(), Options{}))[0].Flows
	for i, want := range []bool{true, false} {
		if doubts := strings.Join(flows[i].Doubts, " "); strings.Contains(doubts, "password") != want {
			t.Errorf("%s: %s", flows[i].Path, doubts)
		}
	}
}
