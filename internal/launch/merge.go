package launch

// InMidMerge reports whether a file's text has the marks of a merge conflict.
func InMidMerge(text string) bool { return conflictMarks.MatchString(text) }
