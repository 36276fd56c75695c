package web

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/runtime"

	"github.com/artemis/artemis/internal/device"
	"github.com/artemis/artemis/internal/devtools"
)

//go:embed page/*.js
var pageFiles embed.FS

// pageScript joins the files of page/ into the one script that each document starts with.
var pageScript = sync.OnceValue(func() string {
	var script strings.Builder
	script.WriteString("(() => {\nif (document[Symbol.for('artemis')]) return;\n")
	for _, name := range []string{"watch", "timers", "motion", "paint", "ink", "read", "controls", "main"} {
		source, err := pageFiles.ReadFile("page/" + name + ".js")
		if err != nil {
			panic(err)
		}
		script.Write(source)
	}
	return script.String() + "})();"
})

func pageCall(function, arguments string) string {
	return "document[Symbol.for('artemis')]?." + function + "(..." + arguments + ")"
}

// evaluate calls one of the page script's functions in a frame; 0 is the main one.
// A page that went away meanwhile gives device.ErrNotReady.
func (t *tab) evaluate(ctx context.Context, in runtime.ExecutionContextID, byValue bool, function string, args ...any) (*runtime.RemoteObject, error) {
	encoded, err := json.Marshal(append([]any{}, args...))
	if err != nil {
		return nil, err
	}
	ctx, done := t.attend(ctx)
	defer done()
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	reply, err := devtools.Start(t.session, runtime.Evaluate, runtime.EvaluateParams{
		Expression: pageCall(function, string(encoded)),
		ContextID:  in, ReturnByValue: &byValue, AwaitPromise: new(true), Silent: new(true),
	}).Wait(ctx)
	if refusal := (*cdproto.Error)(nil); errors.As(err, &refusal) {
		return nil, fmt.Errorf("%w: %s", device.ErrNotReady, refusal.Message)
	} else if err != nil {
		return nil, err
	}
	if reply.ExceptionDetails != nil {
		return nil, fmt.Errorf("the page could not be read: %s", exceptionText(reply.ExceptionDetails))
	}
	return reply.Result, nil
}

// call is evaluate for a function that gives a value.
func call[R any](ctx context.Context, t *tab, in runtime.ExecutionContextID, function string, args ...any) (result R, err error) {
	object, err := t.evaluate(ctx, in, true, function, args...)
	if err != nil {
		return result, err
	}
	if object.Type == runtime.RemoteObjectTypeUndefined {
		// A page that a script opens in a new window can start without the page script.
		devtools.Start(t.session, runtime.Evaluate, runtime.EvaluateParams{Expression: pageScript(), ContextID: in, Silent: new(true)})
		return result, fmt.Errorf("%w: the page is changing", device.ErrNotReady)
	}
	return result, json.Unmarshal(object.Value, &result)
}
