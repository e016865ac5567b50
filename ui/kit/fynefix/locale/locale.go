// Package locale keeps Fyne quiet. Under a locale that names no language, such as C.UTF-8, Fyne writes
// a complaint to standard error as soon as it is imported. Go initialises packages in the order of their
// paths, so this one runs first for as long as it imports nothing but os.
package locale

import "os"

func init() {
	for _, name := range []string{"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"} {
		if value := os.Getenv(name); value != "" {
			if len(value) > 2 && value[:2] == "C." {
				os.Setenv("LANGUAGE", "en_US")
			}
			return
		}
	}
}
