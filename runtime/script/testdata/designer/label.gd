func _physics_process(dt):
	timer += dt
	text = "%d:%02d score %d" % [floor(timer / 60), floor(fmod(timer, 60)), vars.score]
