package edit

// Eval runs a line of the console and logs it with its result: in play on the game, and else on
// the document, with the editor's commands. It returns the result as JSON.
func (e *Editor) Eval(source string) (string, error) { return "", errNotPlaying }
