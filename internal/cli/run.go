package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"diorama/internal/headless"
	"diorama/internal/launch"
)

func newRun() *cobra.Command {
	var flags headless.Flags
	cmd := &cobra.Command{
		Use: "run SCENE", Short: "Play a scene without a window",
		Long:    "Plays a scene without a window. It plays past errors, and exits with 1 if there were any.",
		Example: `  diorama run example:arena --ticks 120 --eval "find('#hero').get('health').hp"`,
		Args:    takes(1, 1), ValidArgsFunction: completeScenes,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := flags.Check(); err != nil {
				return wrongCall{err}
			}
			open := func() (*launch.Scene, error) { return launch.Open(args[0]) }
			failed, err := flags.Run(open, cmd.OutOrStdout(), cmd.ErrOrStderr())
			return cmp.Or(err, failedIf(failed))
		},
	}
	flags.AddTo(cmd.Flags())
	return cmd
}
