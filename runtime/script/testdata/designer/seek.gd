func _physics_process(dt):
	var hero = get_node_or_null("../hero")
	if not hero: return
	var way: Vector2 = hero.position - position
	var far := way.length()
	if far > 1:
		var pace := min(speed, far * 2)
		vx = lerp(vx, way.x / far * pace, 0.1)
		vy = lerp(vy, way.y / far * pace, 0.1)
	position += Vector2(vx, vy) * dt
