package flow

// Quotation is a run of a sentence in quotes of any style.
type Quotation struct {
	Start, End int    // in bytes, with the marks
	Text       string // without them
}

// Quotations gives a sentence's quotations, and whether every one is closed.
func Quotations(sentence string) (all []Quotation, balanced bool) {
	spans, balanced := findQuotes(sentence)
	for _, q := range spans {
		text, _ := unquote(sentence[q.start:q.end])
		all = append(all, Quotation{q.start, q.end, text})
	}
	return all, balanced
}
