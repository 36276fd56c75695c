//go:build unix

package main

import (
	"encoding/csv"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/xuri/excelize/v2"
)

func repeated(times int, part func(i int) string) string {
	var text strings.Builder
	for i := range times {
		text.WriteString(part(i))
	}
	return text.String()
}

const checkoutBounds = "[40,2240][1040,2380]"

// hierarchy gives an Android screen with a grid of cards that all show, so a larger one has smaller cards.
func hierarchy(_ *seed, dir string, nodes int) error {
	const nodesInCard, top, width, height = 4, 200, 1080, 2000
	node := func(class, text, id, bounds string, clickable bool) string {
		return fmt.Sprintf(`<node class="android.widget.%s" package="com.example.shop" text=%q resource-id=%q bounds=%q clickable="%t" enabled="true"`, class, text, id, bounds, clickable)
	}
	cards := nodes / nodesInCard
	columns := 1 + cards/100
	w, h := width/columns, height/(cards/columns+1)
	grid := repeated(cards, func(i int) string {
		x, y := i%columns*w, top+i/columns*h
		thirds := func(from, to int) string { return fmt.Sprintf("[%d,%d][%d,%d]", x+w*from/3, y, x+w*to/3, y+h) }
		return node("LinearLayout", "", "", thirds(0, 3), false) + ">" +
			node("TextView", "Lamp "+letters(i), "com.example.shop:id/name", thirds(0, 1), false) + "/>" +
			node("TextView", fmt.Sprintf("$%d.00", i), "com.example.shop:id/price", thirds(1, 2), false) + "/>" +
			node("Button", "Add", "com.example.shop:id/add", thirds(2, 3), true) + "/></node>\n"
	})
	return write(dir, "screen.xml", `<hierarchy rotation="0">`+node("FrameLayout", "", "", "[0,0][1080,2400]", false)+">"+
		node("GridView", "", "", "[0,200][1080,2200]", false)+">"+grid+"</node>"+
		node("Button", "Checkout", "com.example.shop:id/checkout", checkoutBounds, true)+"/></node></hierarchy>")
}

func logcat(_ *seed, dir string, lines int) error {
	const prefix = "01-02 17:04:12.345  4201  4201 "
	chatter := repeated(lines, func(i int) string { return fmt.Sprintf(prefix+"I Shop    : loaded product %d from the cache\n", i) })
	return write(dir, "logcat.txt", chatter+prefix+"E AndroidRuntime: FATAL EXCEPTION: main\n"+
		prefix+"E AndroidRuntime: Process: com.example.shop, PID: 4201\n"+
		fmt.Sprintf(prefix+"E AndroidRuntime: java.lang.IllegalStateException: after %d lines\n", lines))
}

// manualCase gives a title, steps and a result. Half of the cases are in Chinese.
func manualCase(i int) (title string, steps []string, result string) {
	if i%2 == 1 {
		return fmt.Sprint("购买商品 ", i), []string{"点击登录按钮", fmt.Sprintf("在搜索输入框输入“台灯 %d”", i), "把第一件商品加入购物车并结算"}, "应该看到“支付成功”"
	}
	return fmt.Sprint("Buy product ", i), []string{"Tap Sign in", fmt.Sprintf(`Type "lamp %d" into Search`, i), "Add the first result to the cart and pay"}, "The order is confirmed"
}

func numbered(steps []string) string {
	return repeated(len(steps), func(i int) string { return fmt.Sprintf("%d. %s\n", i+1, steps[i]) })
}

func sheet(cases int) [][]string {
	rows := [][]string{{"ID", "Title", "Priority", "Steps", "Expected result"}}
	for i := range cases {
		title, steps, result := manualCase(i)
		rows = append(rows, []string{fmt.Sprint("TC-", i), title, "P1", numbered(steps), result})
	}
	return rows
}

func sheetAsCSV(_ *seed, dir string, cases int) error {
	var text strings.Builder
	return errors.Join(csv.NewWriter(&text).WriteAll(sheet(cases)), write(dir, "cases.csv", text.String()))
}

func workbook(_ *seed, dir string, cases int) error {
	book := excelize.NewFile()
	defer book.Close()
	for i, row := range sheet(cases) {
		if err := book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row); err != nil {
			return err
		}
	}
	return book.SaveAs(filepath.Join(dir, "cases.xlsx"))
}

func markdown(_ *seed, dir string, cases int) error {
	return write(dir, "cases.md", repeated(cases, func(i int) string {
		title, steps, result := manualCase(i)
		return fmt.Sprintf("## TC-%d: %s\n\n%s\nExpected: %s\n\n", i, title, numbered(steps), result)
	}))
}

func gherkin(_ *seed, dir string, cases int) error {
	return write(dir, "cases.feature", "Feature: Shopping\n"+repeated(cases, func(i int) string {
		title, steps, result := manualCase(i)
		return fmt.Sprintf("  Scenario: %s\n    When %s\n    Then %s\n", title, strings.Join(steps, "\n    And "), result)
	}))
}

func maestroFlows(_ *seed, dir string, size int) (err error) {
	const text = "appId: com.example.shop\n---\n- launchApp\n- tapOn: Sign in\n- tapOn: {id: search}\n- inputText: lamp %d\n- assertVisible: Lamp.*\n"
	for i := 0; i < size && err == nil; i++ {
		err = write(dir, fmt.Sprintf("maestro/case-%d.yaml", i), fmt.Sprintf(text, i))
	}
	return err
}
