package main

import "math"

// realm is the look of one level of the adventure: its colours, and what stands in its distance.
type realm struct {
	season
	crystal ink // with none, plants grow on its ground
	skyline func(r realm, p *pen, near float64)
}

func flameInk() ink { return rgb(0xffc247) }

func adventure(f *folder) {
	for _, r := range []realm{
		{season{"wood", rgb(0x4fb883), rgb(0x6d4f52), rgb(0x2c5f73), rgb(0xfff1c4), []ink{rgb(0x23305e), rgb(0x4f7f9c), rgb(0xf2c494)}}, ink{}, realm.trees},
		{season{"cave", rgb(0x54c2cf), rgb(0x4a3f70), rgb(0x2b2756), ink{}, []ink{rgb(0x141128), rgb(0x1f2148), rgb(0x1d3a5a)}}, rgb(0xd983f5), realm.dripstones},
		{season{"peak", rgb(0xdfeaff), rgb(0x5a6590), rgb(0x3c4584), rgb(0xeef3ff), []ink{rgb(0x12143a), rgb(0x3a3c86), rgb(0x9a7fc0)}}, rgb(0x8fdcff), realm.summits},
	} {
		f.sheet(r.name+"-tiles", 48, 48, 64, r.tile)
		f.picture(r.name+"-sky", 960, 540, r.night)
		f.picture(r.name+"-far", 960, 540, func(p *pen) { r.skyline(r, p, 0) })
		f.picture(r.name+"-near", 960, 540, func(p *pen) { r.skyline(r, p, 1) })
	}
	f.picture("dawn", 960, 540, func(p *pen) { p.fade(p.all(), rgb(0x5aa0e8), rgb(0xffc9a8), rgb(0xffe9a0)) })
	f.picture("glow", 192, 192, func(p *pen) { p.blur(disc(96, 96, 40), 110, flameInk().at(.45)) })
	adventureCast(f)
	adventureProps(f)
	adventureSounds(f)
}

// tile draws the platformer's tile set, with crystals for plants where none grow.
func (r realm) tile(p *pen, frame int) {
	if r.crystal == (ink{}) || frame < 19 || frame > 21 {
		r.season.tile(p, frame)
		return
	}
	tall := []float64{34, 22, 13}[frame-19]
	p.blur(disc(24, 42, tall*.3), 22, r.crystal.at(.35))
	for _, lean := range []float64{-32, 28, 0} {
		top := 50 - tall + math.Abs(lean)*tall/90
		p.solid(poly(20, 54, 19, top+6, 24, top, 29, top+6, 28, 54).turned(24, 56, lean), r.crystal)
	}
}

func (r realm) night(p *pen) {
	p.fade(p.all(), r.sky...)
	if r.sun == (ink{}) {
		return
	}
	for range 70 {
		y := p.between(0, 300)
		p.fill(disc(p.between(0, 960), y, p.between(.6, 1.5)), white().at(.9-y/330))
	}
	p.blur(disc(760, 120, 50), 110, r.sun.at(.22))
	p.fill(disc(760, 120, 34).minus(disc(746, 110, 30)), r.sun)
}

// haze is the colour of what is far (0) or near (1).
func (r realm) haze(near float64) ink {
	return r.far.toward(r.sky[1], .55-.5*near).darker(.2 * near)
}

// allRound draws a form so that what leaves one side of the picture comes in at the other.
func allRound(f form) form { return f.plus(f.moved(-960, 0), f.moved(960, 0)) }

func (r realm) trees(p *pen, near float64) {
	floor := func(x float64) float64 { return 395 + 75*near + 22*swing(x+300*near, 480) + 8*swing(x, 192) }
	for x := 10.0; x < 950; x += p.between(30, 70) * (1 + 1.6*near) {
		y, h := floor(x)+8, p.between(80, 140)*(1+.9*near)
		bough := func(at, wide float64) form { return poly(x-h*wide, y-h*at, x, y-h*(at+.42), x+h*wide, y-h*at) }
		p.fill(allRound(bough(.12, .24).plus(bough(.36, .19), bough(.58, .13), line(h*.05, x, y, x, y-h*.3))), r.haze(near))
	}
	p.fill(below(floor), r.haze(near))
}

func (r realm) dripstones(p *pen, near float64) {
	floor := func(x float64) float64 { return 440 + 50*near + 18*swing(x+200*near, 320) }
	for x := 20.0; x < 950; x += p.between(50, 130) * (1 + near) {
		wide := p.between(18, 36) * (1 + .6*near)
		hanging, standing := poly(x-wide, 0, x, p.between(130, 300), x+wide, 0), poly(x-wide+30, 540, x+30, p.between(270, 420), x+wide+30, 540)
		p.fill(allRound(hanging.plus(standing).grown(4)), r.haze(near))
	}
	p.fill(below(floor).plus(func(x, y float64) float64 { return below(floor)(x+90, 540-y) }), r.haze(near))
	for range 14 {
		p.blur(disc(p.between(20, 940), p.between(60, 500), 2), 7, r.crystal.at(.5))
	}
}

func (r realm) summits(p *pen, near float64) {
	for x := 40 + 110*near; x < 960; x += p.between(170, 270) {
		top := p.between(190, 290) + 150*near
		mountain := poly(x-(560-top)*.85, 560, x, top, x+(560-top)*.85, 560)
		snowline := below(func(at float64) float64 { return top + 56 + 9*swing(at, 40) })
		p.fill(allRound(mountain), r.haze(near))
		p.fill(allRound(mountain.minus(snowline)), r.haze(near).toward(r.grass, .4-.15*near))
		p.fill(allRound(mountain.within(poly(x, top, x+40, 560, x+400, 560, x+400, top))), dark().at(.14))
	}
}

// tongue is a flame whose foot is at a point, in one of four poses.
func tongue(p *pen, x, y, r float64, frame int) {
	tip := r * .35 * swing(float64(frame), 4)
	for i, c := range []ink{rgb(0xff7a33), flameInk(), rgb(0xfff6d0)} {
		k := r * (1 - .3*float64(i))
		p.fill(disc(x, y-k, k).plus(poly(x-k*.88, y-k*1.45, x+tip, y-k*(3.1+.2*float64(frame%2)), x+k*.88, y-k*1.45)), c)
	}
}

func adventureProps(f *folder) {
	wood, iron, stone := rgb(0xc98f56), rgb(0x4d5478), rgb(0x8b8fae)
	f.sheet("lantern", 48, 96, 5, func(p *pen, frame int) {
		p.solid(box(21, 40, 6, 60, 1).plus(box(14, 88, 20, 12, 3)), iron)
		p.solid(box(12, 14, 24, 28, 4), iron)
		p.fill(box(15, 17, 18, 22, 2), []ink{rgb(0x232544), rgb(0x8a4a2a)}[min(frame, 1)])
		if frame > 0 {
			tongue(p, 24, 38, 6.5, frame)
		}
		p.solid(poly(8, 15, 24, 4, 40, 15), iron.lighter(.15))
	})
	f.sheet("flame", 96, 128, 4, func(p *pen, frame int) { tongue(p, 48, 124, 36, frame) })
	f.picture("beacon", 144, 192, func(p *pen) {
		p.solid(poly(46, 40, 98, 40, 112, 196, 32, 196), stone.darker(.25))
		for y := 70.0; y < 190; y += 26 {
			p.fill(line(1.6, 49-y/14, y, 95+y/14, y).plus(line(1.6, 72+14*swing(y-57, 52), y, 72+14*swing(y-57, 52), y+26)), stone.darker(.55))
		}
		p.solid(oval(72, 10, 60, 36).within(box(0, 8, 144, 60, 0)), rgb(0xb98a3e))
	})
	f.picture("arch", 120, 132, func(p *pen) {
		p.solid(box(6, 6, 108, 190, 54), stone)
		p.fade(box(24, 24, 72, 160, 36), dark(), dark(), rgb(0x6b4a3a))
		p.solid(poly(50, 3, 70, 3, 66, 28, 54, 28), flameInk())
	})
	f.picture("gate", 48, 96, func(p *pen) {
		p.solid(box(9, 0, 6, 96, 2).paired(24).plus(box(21, 0, 6, 96, 2)), stone)
		p.solid(box(4, 16, 40, 8, 2).winged(48), iron)
	})
	f.picture("vault", 48, 96, func(p *pen) {
		p.solid(box(5, 0, 38, 96, 3), wood.darker(.25))
		p.solid(box(3, 12, 42, 7, 2).winged(48).plus(disc(24, 48, 12)), flameInk())
		p.fill(disc(24, 45, 4).plus(poly(24, 45, 20, 55, 28, 55)), dark())
	})
	f.picture("crate", 44, 44, func(p *pen) {
		p.solid(box(1.6, 1.6, 40.8, 40.8, 3), wood)
		p.fill(box(8, 8, 28, 28, 1), wood.darker(.4))
		p.fill(line(6, 8, 36, 36, 8), wood)
	})
	f.picture("plank", 52, 16, func(p *pen) {
		p.fill(line(3, 0, 8, 52, 8), rgb(0xe8d3a0))
		p.solid(box(5, 2, 42, 12, 3), wood)
		p.fill(line(2.4, 11, 2, 11, 14).paired(26), rgb(0xe8d3a0))
	})
	f.picture("post", 16, 48, func(p *pen) {
		p.solid(box(3, 3, 10, 50, 3), wood.darker(.2))
		p.fill(line(2.4, 2, 11, 14, 12).plus(line(2.4, 2, 15, 14, 16)), rgb(0xe8d3a0))
	})
	f.picture("ice", 96, 24, func(p *pen) {
		p.solid(poly(3, 3, 93, 3, 90, 13, 76, 21, 66, 14, 48, 22, 34, 14, 20, 20, 6, 13), rgb(0x9fe0ff))
		p.fill(line(1.4, 30, 3, 36, 9, 33, 14).plus(line(1.4, 64, 3, 60, 8, 66, 14)), rgb(0x3d6fa8))
	})
	f.picture("sign", 48, 48, func(p *pen) {
		p.solid(box(21, 26, 6, 26, 1), wood.darker(.3))
		p.solid(box(5, 8, 38, 24, 3), wood)
		p.fill(line(2, 12, 16, 36, 16).plus(line(2, 12, 23, 29, 23)), wood.darker(.6))
	})
	f.picture("plate", 48, 12, func(p *pen) { p.solid(box(4, 3, 40, 14, 3), flameInk()) })
	f.picture("key", 36, 36, func(p *pen) {
		p.solid(disc(10, 18, 5.5).rim(4).plus(line(4, 16, 18, 31, 18, 31, 24), line(4, 25, 18, 25, 23)), flameInk())
	})
	f.sheet("ember", 28, 32, 4, func(p *pen, frame int) {
		p.blur(disc(14, 19, 8), 10, flameInk().at(.4))
		tongue(p, 14, 28, 7.5, frame)
	})
	f.picture("heart", 32, 32, func(p *pen) { p.solid(heart(16, 16, 13), rgb(0xff4d6d)) })
	f.picture("lift", 96, 24, lift)
	f.picture("thorns", 48, 28, thorns)
}
