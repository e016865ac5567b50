package cli

import (
	"bufio"
	"fmt"

	"github.com/spf13/cobra"

	"diorama/internal/launch"
	"diorama/runtime/ref"
	"diorama/runtime/world"
)

func newQuery() *cobra.Command {
	return &cobra.Command{
		Use: "query SCENE SELECTOR", Short: "Print the path of each Thing that a selector matches",
		Example: "  diorama query example:arena 'Health.enemy, #hero'",
		Args:    takes(2, 2), ValidArgsFunction: completeScenes,
		RunE: func(cmd *cobra.Command, args []string) error {
			selector, err := ref.Parse(args[1])
			if err != nil {
				return err
			}
			opened, err := launch.Open(args[0])
			if err != nil {
				return err
			}
			w := world.New(opened.Registry, 1)
			if err := w.Load(world.Source{Scene: opened.Scene}); err != nil {
				return err
			}
			out := bufio.NewWriter(cmd.OutOrStdout())
			for _, t := range w.Scene().FindAll(selector, nil) {
				fmt.Fprintln(out, t.Path())
			}
			return out.Flush()
		},
	}
}
