func _physics_process(dt):
	if health.hp < health.max_hp: health.hp = min(health.max_hp, health.hp + 2 * dt)
	else: health.hp = 5
	scale.x = 0.5 + health.hp / health.max_hp / 2
