func _physics_process(dt):
	timer += dt
	recent.append(sin(timer) * 50)
	if recent.size() > 8: recent.pop_front()
	var sum := 0.0
	for y in recent: sum += y
	position.y = home.y + sum / recent.size()
