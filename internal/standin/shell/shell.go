// Package shell reads a command line as Android's mksh does, and hands each command to a
// function. It starts no process and opens no file of the host.
package shell

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// Streams are a command's input and outputs.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// Shell is the system on which lines run.
type Shell struct {
	Files *Files
	// Exec carries out one command, and gives its exit code.
	Exec func(ctx context.Context, args []string, streams Streams) int
	// Unknown is told of valid syntax that this shell does not carry out.
	Unknown func(what string)
}

// Run carries out a line and gives its exit code.
func (s Shell) Run(ctx context.Context, line string, streams Streams) int {
	file, err := syntax.NewParser(syntax.Variant(syntax.LangMirBSDKorn)).Parse(strings.NewReader(line), "")
	if err != nil {
		fmt.Fprintf(streams.Err, "/system/bin/sh: syntax error: %v\n", err)
		return 1
	}
	r := &run{Shell: s, variables: map[string]string{
		"HOME": "/", "PWD": "/", "USER": "shell", "PATH": "/system/bin", "TMPDIR": "/data/local/tmp",
		"EXTERNAL_STORAGE": "/sdcard", "IFS": " \t\n", "$": "7001", "0": "/system/bin/sh", "?": "0",
	}}
	return r.list(ctx, file.Stmts, streams)
}

type run struct {
	Shell
	variables map[string]string
	exited    bool
}

func (r *run) fork() *run { return &run{Shell: r.Shell, variables: maps.Clone(r.variables)} }

func (r *run) list(ctx context.Context, statements []*syntax.Stmt, streams Streams) (code int) {
	for _, statement := range statements {
		if r.exited || ctx.Err() != nil {
			break
		}
		if statement.Background {
			go r.fork().statement(context.WithoutCancel(ctx), statement, Streams{strings.NewReader(""), io.Discard, io.Discard})
			code = 0
			continue
		}
		code = r.statement(ctx, statement, streams)
	}
	return code
}

func (r *run) statement(ctx context.Context, statement *syntax.Stmt, streams Streams) (code int) {
	defer func() { r.variables["?"] = strconv.Itoa(code) }()
	for _, redirection := range statement.Redirs {
		if err := r.redirect(ctx, redirection, &streams); err != nil {
			return complain(streams, err)
		}
	}
	code = r.command(ctx, statement.Cmd, streams)
	if statement.Negated {
		return 1 - min(code, 1)
	}
	return code
}

func complain(streams Streams, err error) int {
	fmt.Fprintf(streams.Err, "/system/bin/sh: %v\n", err)
	return 1
}

func (r *run) command(ctx context.Context, command syntax.Command, streams Streams) int {
	switch c := command.(type) {
	case nil:
		return 0
	case *syntax.CallExpr:
		return r.call(ctx, c, streams)
	case *syntax.Block:
		return r.list(ctx, c.Stmts, streams)
	case *syntax.Subshell:
		return r.fork().list(ctx, c.Stmts, streams)
	case *syntax.BinaryCmd:
		return r.binary(ctx, c, streams)
	case *syntax.IfClause:
		for ; c != nil; c = c.Else {
			if r.list(ctx, c.Cond, streams) == 0 {
				return r.list(ctx, c.Then, streams)
			}
		}
		return 0
	case *syntax.ForClause:
		if words, ok := c.Loop.(*syntax.WordIter); ok {
			return r.loop(ctx, words, c.Do, streams)
		}
	}
	r.Unknown(fmt.Sprintf("shell syntax %T", command))
	return 1
}

func (r *run) loop(ctx context.Context, words *syntax.WordIter, body []*syntax.Stmt, streams Streams) (code int) {
	items, err := expand.Fields(r.expansion(ctx, streams), words.Items...)
	if err != nil {
		return complain(streams, err)
	}
	for _, item := range items {
		r.variables[words.Name.Value] = item
		code = r.list(ctx, body, streams)
	}
	return code
}

func (r *run) binary(ctx context.Context, c *syntax.BinaryCmd, streams Streams) int {
	if c.Op == syntax.AndStmt || c.Op == syntax.OrStmt {
		if code := r.statement(ctx, c.X, streams); r.exited || (code == 0) != (c.Op == syntax.AndStmt) {
			return code
		}
		return r.statement(ctx, c.Y, streams)
	}
	reader, writer := io.Pipe()
	left, done := r.fork(), make(chan struct{})
	go func() {
		defer close(done)
		defer writer.Close()
		left.statement(ctx, c.X, Streams{streams.In, writer, streams.Err})
	}()
	code := r.fork().statement(ctx, c.Y, Streams{reader, streams.Out, streams.Err})
	reader.Close()
	<-done
	return code
}

func (r *run) call(ctx context.Context, c *syntax.CallExpr, streams Streams) int {
	expansion := r.expansion(ctx, streams)
	args, err := expand.Fields(expansion, c.Args...)
	if err != nil {
		return complain(streams, err)
	}
	if len(args) == 0 {
		for _, assignment := range c.Assigns {
			if r.variables[assignment.Name.Value], err = expand.Literal(expansion, assignment.Value); err != nil {
				return complain(streams, err)
			}
		}
		return 0
	}
	switch {
	case args[0] == "exit":
		r.exited = true
		code, _ := strconv.Atoi(append(args, r.variables["?"])[1])
		return code
	case len(args) > 2 && args[0] == "sh" && args[1] == "-c":
		return r.Run(ctx, args[2], streams)
	case len(args) > 1 && (args[0] == "exec" || args[0] == "nohup"):
		r.exited, args = args[0] == "exec", args[1:]
	}
	return r.Exec(ctx, args, streams)
}

func (r *run) expansion(ctx context.Context, streams Streams) *expand.Config {
	return &expand.Config{
		Env: expand.FuncEnviron(func(name string) string {
			if user, ok := strings.CutPrefix(name, "HOME "); ok { // else the host's users are looked up
				return "~" + user
			}
			return r.variables[name]
		}),
		ReadDir2: func(name string) ([]fs.DirEntry, error) { return r.Files.ReadDir(name) },
		CmdSubst: func(out io.Writer, c *syntax.CmdSubst) error {
			r.fork().list(ctx, c.Stmts, Streams{streams.In, out, streams.Err})
			return nil
		},
	}
}

func (r *run) redirect(ctx context.Context, redirection *syntax.Redirect, streams *Streams) error {
	name, err := expand.Literal(r.expansion(ctx, *streams), redirection.Word)
	if err != nil {
		return err
	}
	target := &streams.Out
	if cmp.Or(redirection.N, &syntax.Lit{}).Value == "2" {
		target = &streams.Err
	}
	switch redirection.Op {
	case syntax.RdrIn:
		data, err := r.Files.ReadFile(name)
		if err != nil {
			return fmt.Errorf("can't open %s: %w", name, err)
		}
		streams.In = bytes.NewReader(data)
	case syntax.DplOut:
		*target = cmp.Or(map[string]io.Writer{"1": streams.Out, "2": streams.Err}[name], io.Discard)
	case syntax.RdrOut, syntax.AppOut, syntax.RdrAll:
		if *target, err = r.Files.open(name, redirection.Op == syntax.AppOut); err != nil {
			return fmt.Errorf("can't create %s: %w", name, err)
		}
		if redirection.Op == syntax.RdrAll {
			streams.Err = streams.Out
		}
	default:
		r.Unknown("shell redirection " + redirection.Op.String())
	}
	return nil
}
