package ui

func addPanels(w *workspace) {}
