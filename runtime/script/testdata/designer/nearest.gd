func _physics_process(dt):
	var best = null
	var least := INF
	for enemy in get_tree().get_nodes_in_group("enemy"):
		var d := position.distance_to(enemy.position)
		if d < least:
			best = enemy
			least = d
	if best: rotation = (best.position - position).angle()
