package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"diorama/internal/launch"
	"diorama/internal/safefile"
	"diorama/runtime/asset"
	"diorama/runtime/diag"
	"diorama/runtime/record"
	"diorama/runtime/scene"
	"diorama/runtime/table"
)

func newTranslate() *cobra.Command {
	var languages []string
	cmd := &cobra.Command{
		Use: "translate PROJECT", Short: "Add a game's texts to its table of translations",
		Long: "Adds a row for each text of the scenes, the dialogue and the tables that has none, and keeps all that is there.\n" +
			"A project with no \"translations\" gets " + record.FirstTranslations + ".",
		Example: "  diorama translate my-game --language de,fr",
		Args:    takes(1, 1), ValidArgsFunction: completeScenes,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := table.CheckLanguages(languages); err != nil {
				return wrongCall{err}
			}
			folder, whole, err := launch.Folder(args[0])
			if err != nil {
				return err
			}
			if !whole || !launch.HasProjectFile(folder) {
				return fmt.Errorf("%s is not a folder with a %s", args[0], record.ProjectFile)
			}
			name, added, err := translate(folder, languages)
			if err == nil {
				fmt.Fprintf(cmd.OutOrStdout(), "%s: %d added\n", name, added)
			}
			return err
		},
	}
	cmd.Flags().StringSliceVar(&languages, "language", nil, "add a column for each `CODE` that has none, such as de")
	return cmd
}

// translate brings a project's translations up to date, and returns their file and how many texts are new there.
func translate(folder string, languages []string) (name string, added int, err error) {
	project, _, err := scene.OpenProject(nil, folder)
	if err != nil {
		return "", 0, err
	}
	texts, err := textsOf(folder)
	if err != nil {
		return "", 0, err
	}
	declared := project.Translations != ""
	if !declared {
		project.Translations = record.FirstTranslations
	}
	name = filepath.Join(folder, project.Translations)
	if table.IsWorkbook(name) {
		return "", 0, fmt.Errorf("%s is a workbook, which Diorama only reads; save it as CSV and name that in %s", name, record.ProjectFile)
	}
	old, err := os.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) {
		old, err = []byte(table.Blank), os.MkdirAll(filepath.Dir(name), 0o755)
	} else if err == nil && !declared {
		err = fmt.Errorf(`%s is there already; name it, or another file, as "translations" in %s`, name, record.ProjectFile)
	}
	if err != nil {
		return "", 0, err
	}
	sheet, err := asset.DecodeSheet(name, old)
	if err != nil {
		d := diag.From(err, diag.Place{})
		d.File = name
		return "", 0, d
	}
	text, added := table.ReadWords(sheet).With(texts, languages)
	if added > 0 || len(languages) > 0 || !declared {
		err = safefile.Write(name, asset.EncodeLike(old, text))
	}
	if err == nil && !declared {
		err = safefile.Write(filepath.Join(folder, record.ProjectFile), scene.MarshalProject(project))
	}
	return name, added, err
}

func textsOf(folder string) (texts []string, err error) {
	all, err := scene.List(os.DirFS(folder))
	if err != nil {
		return nil, err
	}
	for _, name := range all.Scenes {
		opened, err := launch.Open(filepath.Join(folder, name))
		if err != nil {
			return nil, err
		}
		texts = append(texts, scene.Texts(opened.Scene, opened.Registry, opened.Assets)...)
	}
	return texts, nil
}
