func _physics_process(dt):
	var way: Vector2 = points[count % points.size()] - position
	var far := way.length()
	var step: float = speed * dt
	if far <= step: count += 1
	else: position += way / far * step
