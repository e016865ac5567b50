func _physics_process(dt):
	var table := [{"item": "coin", "weight": 6}, {"item": "gem", "weight": 3}, {"item": "key", "weight": 1}]
	var total := 0.0
	for row in table: total += row.weight
	var roll := randf() * total
	for row in table:
		roll -= row.weight
		if roll < 0:
			text = row.item
			break
