package script

import (
	"sync"

	"diorama/runtime/value"
	"diorama/runtime/world"
)

// CompileMigration compiles a body that brings saved fields up to date, with self as a plain copy
// of them. The function runs it outside any scene, and any goroutine may call it.
func CompileMigration(source string) (func(fields value.Value) (value.Value, error), error) {
	p, err := Compile(source, Scope{})
	if err != nil {
		return nil, err
	}
	var (
		mutex   sync.Mutex
		empty   *world.World
		runaway error // once it has run away, a scene of many Things must not wait for it many times
	)
	return func(fields value.Value) (value.Value, error) {
		mutex.Lock()
		defer mutex.Unlock()
		if empty == nil {
			empty = world.New(world.NewRegistry(), 1)
		}
		if runaway != nil {
			return value.Value{}, runaway
		}
		if fields.IsNil() {
			fields = value.Record()
		}
		migrated, err := execute(empty, func(c *world.Call) { c.Result = p.script.Transform(c, fields) })
		if empty.Stops() > 0 {
			runaway = err
		}
		return migrated, err
	}, nil
}
