func _physics_process(dt):
	var push := Vector2()
	for enemy in get_tree().get_nodes_in_group("enemy"):
		var away: Vector2 = position - enemy.position
		var d2 := away.length_squared()
		if d2 > 0 and d2 < 250000: push += away / d2
	position += push * speed
