func _physics_process(dt):
	var way := int(Input.is_key_pressed(KEY_RIGHT)) - int(Input.is_key_pressed(KEY_LEFT))
	vx = clamp(vx * 0.9 + way * 20, -speed, speed)
	vy += 900 * dt
	if position.y >= 700:
		position.y = 700
		vy = -400 if Input.is_action_just_pressed("ui_select") else 0
	position += Vector2(vx, vy) * dt
