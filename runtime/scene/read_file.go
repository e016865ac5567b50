package scene

// ReadFile returns the bytes of a file on disk, up to the limit of a scene's. An error is a diag.Diagnostic that names the file.
func ReadFile(path string) ([]byte, error) {
	data, err := readFile(nil, path)
	return data, inFile(path, err)
}
