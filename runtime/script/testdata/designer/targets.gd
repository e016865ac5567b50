func _physics_process(dt):
	var near := []
	for enemy in get_tree().get_nodes_in_group("enemy"):
		if abs(enemy.position.y - position.y) < 300: near.append(enemy)
	near.sort_custom(self, "is_left_of")
	near.resize(min(near.size(), 2))
	count = near.size()
	for enemy in near: position.x += sign(enemy.position.x - position.x)

func is_left_of(a, b) -> bool: return a.position.x < b.position.x
