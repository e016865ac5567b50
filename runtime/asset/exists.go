package asset

// Exists reports whether there is a file at a path, such as a scene that another one leads to.
func (l *Library) Exists(name string) bool {
	if l == nil {
		return false
	}
	f, err := l.store.open(l.resolve(name))
	if err == nil {
		f.Close()
	}
	return err == nil
}
