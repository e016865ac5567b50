func _physics_process(dt):
	var column := int(floor(position.x / 32)) & 7
	var row := int(floor(position.y / 32)) & 7
	var walls := 0
	for dy in range(-1, 2):
		for dx in range(-1, 2):
			if dx == 0 and dy == 0: continue
			walls += vars.grid[((row + dy) & 7) * 8 + ((column + dx) & 7)]
	count = walls
