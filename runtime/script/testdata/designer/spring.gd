func _physics_process(dt):
	var h: float = dt / 8
	var x := position.x
	var v := vx
	for i in 8:
		v += (-(x - home.x) * 40 - v * 0.5) * h
		x += v * h
	position.x = x
	vx = v
