func _physics_process(dt):
	timer = max(0, timer - dt)
	if timer > 0: return
	if count > 0:
		count -= 1
		timer = 0.1
		vars.score += 1
	else:
		count = 6
		timer = 0.5
