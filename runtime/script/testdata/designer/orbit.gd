func _physics_process(dt):
	timer += dt
	var angle := timer * 2 + vx
	position = home + Vector2(cos(angle), sin(angle)) * speed
	rotation = angle + PI / 2
