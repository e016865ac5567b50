func _physics_process(dt):
	timer += dt
	health.damage(0.001 * dt)
	if timer >= 0.25 and health.is_alive():
		timer = 0
		emit_signal("dosed", 1)
