package locate

// at gives the one item at an index, which counts from the end when negative, or none.
func at[T any](items []T, index int) []T {
	if index < 0 {
		index += len(items)
	}
	if index < 0 || index >= len(items) {
		return nil
	}
	return items[index : index+1]
}

func keep[T any](items []T, wanted func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if wanted(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// prefer narrows to the wanted items, if there are any.
func prefer[T any](items []T, wanted func(T) bool) []T {
	if kept := keep(items, wanted); len(kept) > 0 {
		return kept
	}
	return items
}

// best keeps the items with the lowest cost.
func best[T any](items []T, cost func(T) int) []T {
	if len(items) < 2 {
		return items
	}
	var kept []T
	var lowest int
	for i, item := range items {
		if c := cost(item); i == 0 || c < lowest {
			kept, lowest = append(kept[:0], item), c
		} else if c == lowest {
			kept = append(kept, item)
		}
	}
	return kept
}
