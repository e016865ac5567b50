package player

import "golang.org/x/sys/windows"

func messageBox(message string) {
	if text, err := windows.UTF16PtrFromString(message); err == nil {
		_, _ = windows.MessageBox(0, text, windows.StringToUTF16Ptr("The game has stopped"), windows.MB_ICONERROR) // there is nobody else to tell
	}
}
