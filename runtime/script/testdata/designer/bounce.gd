func _physics_process(dt):
	position += Vector2(vx, vy) * dt
	if position.x < 0 or position.x > 1280: vx = -vx
	if position.y < 0 or position.y > 720: vy = -vy
