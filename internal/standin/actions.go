package standin

import (
	"time"

	"github.com/tidwall/gjson"

	"github.com/artemis/artemis/internal/screen"
)

// finger follows one pointer of a W3C action chain.
type finger struct {
	at           screen.Point
	placed, down bool
	current      stroke
	strokes      []stroke
}

// readActions gives the strokes and the keys of a W3C action chain.
func (a *agent) readActions(r request, android bool) (strokes []stroke, keys string, err error) {
	sources := r.body.Get("actions").Array()
	if len(sources) == 0 {
		return nil, "", invalidArgument("The 'actions' array must not be empty")
	}
	for _, source := range sources {
		if source.Get("id").String() == "" || !source.Get("actions").IsArray() {
			return nil, "", invalidArgument("Each action source must have an 'id' and an 'actions' array")
		}
		switch kind := source.Get("type").String(); kind {
		case "pointer":
			f, err := a.readPointer(source, android)
			if err != nil {
				return nil, "", err
			}
			strokes = append(strokes, f.strokes...)
		case "key":
			for _, key := range source.Get(`actions.#(type=="keyDown")#.value`).Array() {
				keys += keyText(key.String())
			}
		case "none":
		default:
			return nil, "", invalidArgument("Only the action types [pointer, key, none] are supported. '%s' is given instead", kind)
		}
	}
	return strokes, keys, nil
}

func keyText(key string) string {
	if text, special := map[string]string{"\ue003": "\b", "\ue006": "\n", "\ue007": "\n", "\ue00d": " "}[key]; special {
		return text
	}
	return key
}

func (a *agent) readPointer(source gjson.Result, android bool) (*finger, error) {
	if kind := source.Get("parameters.pointerType").String(); !android && kind != "touch" {
		return nil, invalidArgument("Only pointer type 'touch' is supported. '%s' is given instead for action with id '%s'", kind, source.Get("id"))
	}
	f := &finger{}
	for _, item := range source.Get("actions").Array() {
		length := time.Duration(item.Get("duration").Float() * float64(time.Millisecond))
		kind := item.Get("type").String()
		switch {
		case length < 0, android && (kind == "pointerMove" || kind == "pause") && !item.Get("duration").Exists():
			return nil, invalidArgument("Missing or negative 'duration' for action item '%s'", item.Raw)
		case kind == "pause":
			f.current.length += length
			f.current.rest += when(!android, length) // an older Android keeps the speed of the last move
		case kind == "pointerMove":
			to, err := a.destination(item, f, android)
			if err != nil {
				return nil, err
			}
			f.move(to, length)
		case kind == "pointerDown" && f.placed:
			f.down, f.current = true, stroke{from: f.at}
		case kind == "pointerUp" && f.down:
			f.down, f.current.to = false, f.at
			f.strokes = append(f.strokes, f.current)
		default:
			return nil, invalidArgument("The action item '%s' is unknown, or is not preceded by one that places the pointer", item.Raw)
		}
	}
	return f, nil
}

func (f *finger) move(to screen.Point, length time.Duration) {
	f.current.length += length
	f.current.rest = when(to == f.at, f.current.rest+length)
	f.at, f.placed = to, true
}

func (a *agent) destination(item gjson.Result, f *finger, android bool) (screen.Point, error) {
	to := pointOf(item, "x", "y")
	switch origin := item.Get("origin"); {
	case origin.IsObject():
		s, view, err := a.element(origin.Get(elementKey).String())
		if err != nil {
			return to, err
		}
		return to.Add(screen.Centre(view.Bounds).Mul(max(1, when(android, s.Scale)))), nil
	case origin.String() == "pointer" && f.placed:
		return to.Add(f.at), nil
	case origin.String() == "pointer", item.Get("x").Type != gjson.Number, item.Get("y").Type != gjson.Number:
		return to, invalidArgument("The action item '%s' must have absolute 'x' and 'y' coordinates", item.Raw)
	}
	return to, nil
}

func pointOf(value gjson.Result, x, y string) screen.Point {
	return screen.Point{X: int(value.Get(x).Float()), Y: int(value.Get(y).Float())}
}
