func _physics_process(dt):
	timer += dt
	match state:
		"idle":
			if timer > 0.2:
				state = "charge"
				timer = 0
		"charge":
			position.x += speed * dt
			if timer > 0.3:
				state = "rest"
				timer = 0
		_:
			position.x -= speed * dt / 2
			if timer > 0.3:
				state = "idle"
				timer = 0
