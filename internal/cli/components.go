package cli

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"diorama/internal/headless"
	"diorama/internal/launch"
	"diorama/internal/reference"
	"diorama/runtime/builtin"
	"diorama/runtime/flow"
	"diorama/runtime/value"
	"diorama/runtime/world"
)

func newComponents() *cobra.Command {
	var asJSON, asMarkdown bool
	cmd := &cobra.Command{
		Use: "components [SCENE]", Short: "List the built-in components, and a scene's own",
		Example: "  diorama components --markdown level1.scene.json",
		Args:    takes(0, 1), ValidArgsFunction: completeScenes,
		RunE: func(cmd *cobra.Command, args []string) error {
			registry, err := registryOf(cmd, args)
			if err != nil {
				return err
			}
			switch out := cmd.OutOrStdout(); {
			case asJSON:
				var records []value.Value
				for _, d := range registry.List() {
					records = append(records, flow.Describe(d))
				}
				_, err = out.Write(value.List(records...).Pretty())
			case asMarkdown:
				_, err = io.WriteString(out, reference.Page(registry))
			default:
				err = listComponents(out, registry)
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print an array of their records, without bodies")
	cmd.Flags().BoolVar(&asMarkdown, "markdown", false, "print their reference page")
	cmd.MarkFlagsMutuallyExclusive("json", "markdown")
	return cmd
}

// registryOf returns the built-ins, with the components of the scene in args if there is one.
func registryOf(cmd *cobra.Command, args []string) (*world.Registry, error) {
	if len(args) == 0 {
		return builtin.NewRegistry(), nil
	}
	opened, err := launch.Open(args[0])
	if err != nil {
		return nil, err
	}
	headless.PrintProblems(cmd.ErrOrStderr(), opened.File.Problems)
	return opened.Registry, nil
}

func listComponents(out io.Writer, registry *world.Registry) error {
	oneLine := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, d := range registry.List() {
		fmt.Fprintf(table, "%s\t%s\t%s\n", d.ID, oneLine(d.Category), oneLine(d.Description))
	}
	return table.Flush()
}
