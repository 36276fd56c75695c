package importer

import (
	"strings"
	"sync"
	"unicode"

	"github.com/artemis/artemis/internal/words"
)

// role is what a column, or a labelled field, holds.
type role string

const (
	roleID            role = "id"
	roleTitle         role = "title"
	roleSection       role = "section"
	rolePriority      role = "priority"
	roleTags          role = "tags"
	rolePreconditions role = "preconditions"
	roleData          role = "data"
	roleNumber        role = "number" // of a step
	roleSteps         role = "steps"
	roleExpected      role = "expected"
	roleDescription   role = "description"
	roleRecord        role = "ignore" // how an earlier execution went
	roleSerial        role = "serial" // numbers the rows, be they cases or steps
)

// roles are those that --columns may name, in the order in which they are shown.
var roles = []role{roleID, roleTitle, roleSection, rolePriority, roleTags, rolePreconditions, roleData, roleNumber, roleSteps, roleExpected, roleDescription, roleRecord}

// meaning is a role, and how surely a name gives it: rank 0 is the surest.
type meaning struct {
	role role
	rank int
}

// looseRank is that of a name which only holds a telling word.
const looseRank = 9

// vocabulary lists the names of each role, a line to a rank.
var vocabulary = sync.OnceValue(func() map[string]meaning {
	names := map[role][]string{
		roleID: {
			"test case id, case id, tc id, test id, test case no, test case number, test case #, tc no, tc #, tc, case no, test no, test #, test case key, 用例编号, 用例id, 测试用例编号, 测试用例id, 用例号, 测试编号, 案例编号, 用例序号, 用例編號",
			"id, key, issue key, issue id, work item id"},
		roleSerial: {"#, no, s no, sl no, sr no, sl, sn, serial no, serial number, number, 序号, 编号, 序號, 編號"},
		roleTitle: {
			"title, test case title, case title, test title, test case name, case name, test name, tc name, 用例标题, 用例名称, 测试用例名称, 测试用例标题, 测试标题, 标题, 用例名, 案例名称, 用例名稱, 用例標題, 標題",
			"test case, test cases, case, name, summary, test summary, test case summary, 测试用例, 用例, 名称, 測試案例",
			"test, scenario, test scenario, scenario name, test case scenario, 测试场景, 场景, 测试项, 测试项目"},
		roleSection: {
			"section, module, module name, 所属模块, 模块, 模块名称, 功能模块, 测试模块, 所属分组, 用例目录, 一级模块, 模組",
			"folder, feature, component, area, category, suite, test suite, section hierarchy, 功能, 分组, 目录"},
		rolePriority: {"priority, test priority, 优先级, 用例等级, 用例级别, 重要级别, 優先級", "importance, severity, level, 级别, 等级, 重要程度"},
		roleTags:     {"tags, tag, labels, keywords, 关键词, 关键字, 标签"},
		rolePreconditions: {"preconditions, precondition, prerequisites, prerequisite, preconds, setup, given, " +
			"前置条件, 前提条件, 预置条件, 前提, 前置條件"},
		roleData:   {"test data, data, input data, input, inputs, test input, input values, step data, test script (step-by-step) - test data, 测试数据, 输入数据, 输入值, 输入, 数据, 测试输入, 測試資料"},
		roleNumber: {"step #, step no, step number, step id, step num, test step no, test step #, 步骤编号, 步骤序号, 步骤号"},
		roleSteps: {
			"steps (step), steps separated (step), test script (step-by-step) - step",
			"step action, step actions, steps actions, step description, step details, test step description, action, actions, test action, user action, 步骤描述, 操作描述",
			"steps, test steps, test step, test case steps, case step, case steps, steps to execute, steps to reproduce, steps to perform, execution steps, procedure, test procedure, instructions, when, test script (plain text), " +
				"步骤, 测试步骤, 操作步骤, 用例步骤, 执行步骤, 步驟, 測試步驟, 操作步驟",
			"step, 操作, 测试方法, 测试过程"},
		roleExpected: {
			"steps (expected result), steps separated (expected result), test script (step-by-step) - expected result, step expected, step expected result, steps result",
			"expected, expected result, expected results, expected outcome, expected output, expected behavior, expected behaviour, expectation, expectations, then, " +
				"预期, 预期结果, 期望结果, 期望, 预期输出, 期待结果, 预计结果, 預期結果, 預期",
			"acceptance criteria, pass criteria, verification, checkpoint, 检查点, 验证点"},
		roleDescription: {
			"description, test case description, test description, case description, 用例描述, 描述, 用例说明, 测试内容, 测试点",
			"objective, test objective, purpose, goal, 测试目的"},
		roleRecord: {"actual, actual result, actual results, actual output, status, result, results, test result, pass/fail, executed by, executed date, execution date, " +
			"实际结果, 实际情况, 测试结果, 执行结果, 结果, 状态, 是否通过, 执行人, 實際結果"},
	}
	table := map[string]meaning{}
	for r, ranks := range names {
		for rank, line := range ranks {
			for name := range strings.SplitSeq(line, ",") {
				table[nameKey(name)] = meaning{r, rank}
			}
		}
	}
	return table
})

func nameKey(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '#' {
			return r
		}
		return -1
	}, words.Fold(name))
}

const longestName = 80 // bytes

// meaningOf knows a name alone, or with a gloss as in "用例步骤(Case Step)".
func meaningOf(name string) (meaning, bool) {
	if name == "" || len(name) > longestName {
		return meaning{}, false
	}
	if m, known := vocabulary()[nameKey(name)]; known {
		return m, true
	}
	at := strings.IndexAny(name, "(（[【/\n")
	if at <= 0 {
		return meaning{}, false
	}
	m, known := vocabulary()[nameKey(name[:at])]
	if known && !words.HasHan(name) && len(strings.TrimSpace(name[at:])) > len("(s)") {
		m.rank += looseRank / 2 // "Steps (Additional Info)" gives way to "Steps"
	}
	return m, known
}

var (
	looseExpected = words.Regexp(`(?i)\bexpect|[预預]期|期望`)
	looseSteps    = words.Regexp(`(?i)\bsteps?\b|步[骤驟]`)
	aboutTime     = words.Regexp(`(?i)time|date|duration|时[间长]|日期`)
)

// looseMeaning takes a header for steps or results by one word in it.
func looseMeaning(name string) meaning {
	switch {
	case len(strings.Fields(name)) > 4 || len(name) > longestName/2 || aboutTime().MatchString(name):
	case looseExpected().MatchString(name):
		return meaning{roleExpected, looseRank}
	case looseSteps().MatchString(name):
		return meaning{roleSteps, looseRank}
	}
	return meaning{}
}
