package fynefix

import (
	"errors"
	"reflect"

	"fyne.io/fyne/v2"
)

// Fyne 2.7 notes the canvas of each object in a cache whose entries last a minute. It renews them while a window
// is idle, but not as it paints. So after a minute's work, what is on the screen can for a while have no canvas
// and no position, and refreshing it does nothing.

// Renew looks up the canvas of each object on one, and reports whether Fyne still knew them all; if not, a repaint
// notes them anew. Only Fyne's own canvas can walk into widgets, and the types of that method are private.
func Renew(c fyne.Canvas) bool {
	walk := reflect.ValueOf(c).MethodByName("WalkTrees")
	if !walk.IsValid() || walk.Type().NumIn() != 2 {
		fyne.LogError("cannot renew the canvas's cache", errors.New("this Fyne has no WalkTrees"))
		return true
	}
	driver, lost := fyne.CurrentApp().Driver(), false
	visit := reflect.MakeFunc(walk.Type().In(1), func(args []reflect.Value) []reflect.Value {
		if node, ok := args[0].Interface().(interface{ Obj() fyne.CanvasObject }); ok && driver.CanvasForObject(node.Obj()) == nil {
			lost = true
		}
		return nil
	})
	walk.Call([]reflect.Value{reflect.Zero(walk.Type().In(0)), visit})
	return !lost
}
