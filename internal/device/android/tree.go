package android

import (
	"context"

	"github.com/artemis/artemis/internal/screen"
)

// Tree reads all the windows.
func (d *Device) Tree(ctx context.Context) (*screen.Tree, error) {
	tree, err := d.agent.tree(ctx)
	if err != nil {
		return nil, err
	}
	d.webViews.fill(ctx, d.shell, d.app, tree)
	return tree, nil
}

func walk(nodes []*screen.Node, visit func(*screen.Node)) {
	for _, n := range nodes {
		visit(n)
		walk(n.Children, visit)
	}
}
