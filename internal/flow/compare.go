package flow

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/artemis/artemis/internal/words"
)

// IsComparison reports whether Compare can judge the condition, with no look at the app.
func (c Condition) IsComparison() bool {
	return slices.Contains([]Test{Equal, NotEqual, Includes, GreaterThan, LessThan, AtLeast, AtMost}, c.Test)
}

// Compare judges a comparison whose variables have been expanded.
func (c Condition) Compare() (holds bool, err error) {
	if !c.IsComparison() || len(c.Args) != 2 {
		return false, fmt.Errorf("%s is not a comparison of two values", c)
	}
	a, b := words.Tidy(c.Args[0]), words.Tidy(c.Args[1])
	switch c.Test {
	case Equal, NotEqual:
		return sameValue(a, b) == (c.Test == Equal), nil
	case Includes:
		if b == "" {
			return false, errors.New("the text to look for is empty, and any text would include it")
		}
		return strings.Contains(a, b), nil
	default:
		order, err := compareNumbers(a, b)
		if err != nil {
			return false, err
		}
		if order == 0 {
			return c.Test == AtLeast || c.Test == AtMost, nil
		}
		return (order > 0) == (c.Test == GreaterThan || c.Test == AtLeast), nil
	}
}

var (
	plainDecimal = words.Regexp(`^-?(?:0|[1-9]\d*)(?:\.\d+)?$`)
	digitRun     = words.Regexp(`\d(?:[\d.,]*\d)?`)
	wellGrouped  = words.Regexp(`^(?:\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?$`)
	// oneSeparator is a thousand and more in some countries, and little more than 1 in others.
	oneSeparator = words.Regexp(`^[1-9]\d{0,2}[.,]\d{3}$`)
	// minusBefore matches a text that ends in a minus sign, with any currency sign after it.
	minusBefore = words.Regexp(`(?:^|[^a-z\-–—])[-–](?:[a-z]{0,2}\p{Sc} ?)?$`)
	// What makes the digits other than the amount: "A-5", "- 5", ".5", "($5)"; "1.2k", "3万", "99+", "5-".
	doubtBefore = words.Regexp(`[-–—] ?(?:[a-z]{0,3}\p{Sc}? ?)$|(?:^|[^\pL])[.,]$|\([a-z]{0,2}\p{Sc} ?$|负$`)
	doubtAfter  = words.Regexp(`^ ?(?:(?:[kmbw]|bn|thousand|million|billion)\b|[十百千万亿])|^\+|^-$`)
)

func sameValue(a, b string) bool {
	if plainDecimal().MatchString(a) && plainDecimal().MatchString(b) {
		if order, err := compareNumbers(a, b); err == nil {
			return order == 0
		}
	}
	return a == b
}

func compareNumbers(a, b string) (order int, err error) {
	first, err := numberIn(a)
	if err != nil {
		return 0, err
	}
	second, err := numberIn(b)
	if err != nil {
		return 0, err
	}
	return first.Cmp(second), nil
}

// numberIn reads the one number in a text, exactly.
func numberIn(text string) (*big.Rat, error) {
	folded := words.Fold(text)
	runs := digitRun().FindAllStringIndex(folded, 2)
	switch len(runs) {
	case 0:
		return nil, fmt.Errorf("%s holds no number", show(text))
	case 2:
		return nil, fmt.Errorf("%s holds more than one number. Read an element that shows only one", show(text))
	}
	before, digits, after := folded[:runs[0][0]], folded[runs[0][0]:runs[0][1]], folded[runs[0][1]:]
	negative := minusBefore().MatchString(before)
	pointIsDecimal := plainDecimal().MatchString(folded) || words.HasHan(folded) ||
		strings.ContainsAny(folded, "$¥£") && !strings.Contains(folded, "r$")
	bracketed := strings.HasSuffix(before, "(") && strings.Contains(digits, ".") // an accountant's minus
	number, ok := new(big.Rat).SetString(strings.ReplaceAll(digits, ",", ""))
	if !ok || !wellGrouped().MatchString(digits) || oneSeparator().MatchString(digits) && !pointIsDecimal ||
		!negative && doubtBefore().MatchString(before) || doubtAfter().MatchString(after) || bracketed {
		return nil, fmt.Errorf("the number in %s can be read in more than one way. Compare its text with equal", show(text))
	}
	if negative {
		number.Neg(number)
	}
	return number, nil
}
