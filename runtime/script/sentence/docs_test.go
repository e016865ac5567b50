package sentence

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the table in the manual")

func TestTheManualListsEveryOperation(t *testing.T) {
	const file, mark = "../../../docs/sentences.md", "<!-- operations -->\n"
	page, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	want := "| name | reads | code |\n|---|---|---|\n"
	for _, o := range Operations() {
		want += fmt.Sprintf("| `%s` | %s | `%s` |\n", o.Name, slotInWords.ReplaceAllString(o.words, "*$1*"), strings.ReplaceAll(o.code, "|", `\|`))
	}
	before, table, _ := strings.Cut(string(page), mark)
	if *update {
		err = os.WriteFile(file, []byte(before+mark+want), 0o600)
	} else if table != want {
		t.Error("docs/sentences.md is stale; run make docs")
	}
	if err != nil {
		t.Fatal(err)
	}
}
