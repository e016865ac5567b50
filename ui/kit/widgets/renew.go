package widgets

import (
	"errors"
	"reflect"
	"time"

	"fyne.io/fyne/v2"
)

// Fyne 2.7 notes the canvas of each object in a cache whose entries last a minute. It renews them while a window
// is idle, but not as it paints. So after a minute's work, what is on the screen can for a while have no canvas
// and no position, and refreshing it does nothing. A Stage therefore renews them soon after each frame.

// MinSize implements fyne.CanvasObject. Fyne asks for it before each frame.
func (s *Stage) MinSize() fyne.Size {
	if !s.renewing {
		s.renewing = true
		after(time.Second, func() {
			s.renewing = false
			if c := CanvasOf(s); c != nil {
				renew(c)
			}
		})
	}
	return s.BaseWidget.MinSize()
}

// renew looks up the canvas of each object on one. Only Fyne's own canvas can walk into widgets, and the
// types of that method are private.
func renew(c fyne.Canvas) {
	walk := reflect.ValueOf(c).MethodByName("WalkTrees")
	if !walk.IsValid() || walk.Type().NumIn() != 2 {
		fyne.LogError("cannot renew the canvas's cache", errors.New("this Fyne has no WalkTrees"))
		return
	}
	driver, lost := fyne.CurrentApp().Driver(), false
	visit := reflect.MakeFunc(walk.Type().In(1), func(args []reflect.Value) []reflect.Value {
		if node, ok := args[0].Interface().(interface{ Obj() fyne.CanvasObject }); ok && driver.CanvasForObject(node.Obj()) == nil {
			lost = true
		}
		return nil
	})
	if walk.Call([]reflect.Value{reflect.Zero(walk.Type().In(0)), visit}); lost {
		repaint() // which notes them anew
	}
}
