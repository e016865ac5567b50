package paint

// cover knows which parts of one band lie under something opaque: for each column of the band, a
// bit for each row.
type cover struct {
	columns []uint32
	top     int32
	some    bool
}

// sift returns those of a band's ops that later, opaque ones do not hide. It reuses listed.
func (c *cover) sift(ops []op, listed []int32, band box) []int32 {
	if len(c.columns) < int(band.x1) {
		c.columns = make([]uint32, band.x1)
	} else if c.some {
		clear(c.columns)
	}
	c.top, c.some = band.y0, false
	kept := len(listed)
	for i := kept - 1; i >= 0; i-- {
		o := &ops[listed[i]]
		if c.some && c.hides(o.box) {
			continue
		}
		if o.opaque {
			c.add(o.box)
		}
		kept--
		listed[kept] = listed[i]
	}
	return listed[kept:]
}

func (c *cover) rows(b box) uint32 {
	first, last := max(b.y0-c.top, 0), min(b.y1-c.top, bandHeight)
	return uint32(uint64(1)<<last - 1<<first)
}

func (c *cover) add(b box) {
	rows, columns := c.rows(b), c.columns[b.x0:b.x1]
	for x := range columns {
		columns[x] |= rows
	}
	c.some = true
}

func (c *cover) hides(b box) bool {
	rows := c.rows(b)
	for _, covered := range c.columns[b.x0:b.x1] {
		if covered&rows != rows {
			return false
		}
	}
	return true
}
